"""Linear decoder: filters learnt without labels, and a two-stage classifier of pictures."""

from pages.methods.linear_decoder.page import PAGE

PAGE.show()

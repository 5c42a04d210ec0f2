from pages.methods import SITE

SITE.show()

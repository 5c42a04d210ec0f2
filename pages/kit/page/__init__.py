"""A method's declaration, and the page that follows from it."""

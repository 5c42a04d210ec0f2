"""Explain and predict: the same views for any method's page, and for any entry of Compare."""

from pages.kit.site import show_site

show_site()

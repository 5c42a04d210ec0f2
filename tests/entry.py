from pages.kit.page.site import show_site

show_site()

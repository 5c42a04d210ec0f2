// On a phone Streamlit's menu covers the page, and stays open when a page is chosen. This closes it.
const CLOSE = "[data-testid=stSidebar][data-collapsed=false] [data-testid=stSidebarCollapseButton] button";

function onClick({ target }) {
  if (target.closest?.("[data-testid=stSidebarNavLink]")) setTimeout(() => document.querySelector(CLOSE)?.click());
}

addEventListener("click", onClick, true);

import pytest

from pages.kit.server import index_page


def page_sent():
    (route,) = index_page.index_routes(["/"])
    return route.endpoint(None).body.decode()


def test_the_installed_streamlit_has_the_scripts_that_are_announced():
    page = page_sent()
    for widget in index_page._ON_EVERY_PAGE:
        assert f'"modulepreload" href="./static/js/{widget}' in page


@pytest.mark.parametrize("manifest", [None, "", "[]", '{"a": 1}', '{"a": {"name": "Html"}}'])
def test_a_moved_or_changed_manifest_costs_only_the_head_start(manifest, tmp_path, monkeypatch):
    monkeypatch.setattr(index_page, "_FRONT_END", tmp_path)
    (tmp_path / "index.html").write_text("<head></head>Streamlit")
    if manifest is not None:
        (tmp_path / "manifest.json").write_text(manifest)
    assert "chart.js" in page_sent() and page_sent().endswith("</head>Streamlit")


def test_a_page_that_moved_is_left_to_streamlit(tmp_path, monkeypatch):
    monkeypatch.setattr(index_page, "_FRONT_END", tmp_path)
    assert index_page.index_routes(["/"]) == []

def paste(page, cells):
    page.app.text_area[0].input(cells)
    page.app.button[0].click()
    return page.run()


def test_pasted_cells_are_described_and_reach_a_method(visit):
    page = paste(visit("your_data"), "day\tx\ty\tkind\n31.01.2024\t1\t2,5\ta\n01.02.2024\t2\t5\t\n")
    described = page.app.dataframe[1].value
    assert described["type"].tolist() == ["date", "number", "number", "text"]
    assert described["gaps"].tolist() == [0, 0, 0, 1] and described["values"][2] == "2.5 to 5"
    assert "total_least_squares" in [link.proto.page for link in page.app.get("page_link")]
    assert "tensor_ridge" not in [link.proto.page for link in page.app.get("page_link")]
    assert round(page.go("total_least_squares", data="upload").results["slope.total"], 9) == 2.5


def test_an_empty_paste_loses_nothing(visit):
    page = paste(paste(visit("your_data"), "x,y\n1,2\n2,4"), "")
    assert "is empty" in page.text and len(page.app.dataframe[0].value) == 2


def test_the_description_follows_the_rows_in_use(visit):
    page = paste(visit("your_data"), "x,y\n1,2\n2,4\n900,6")
    page.app.text_input(f"{page.stem}.rows-table").input("3")
    assert page.run().app.dataframe[1].value["values"][0] == "1 to 2"


def test_a_refused_file_can_be_forgotten(visit):
    page = paste(visit("your_data"), "x,y")
    next(button for button in page.app.button if button.label == "Forget this file").click()
    assert "was not read" not in page.run().text

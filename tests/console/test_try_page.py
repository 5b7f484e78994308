"""The page in Chromium, with Kafka and Redis down."""

import html

import pytest
from playwright.sync_api import expect

from tests.console.documents import SAMPLE, judgment
from tests.console.driving import chromium, visit


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser, console):
    with visit(browser, console.url) as opened:
        yield opened


def test_names_and_charges_are_marked_and_markup_stays_text(page):
    # The rare character is two units long in JavaScript, and one in the server's offsets.
    text = judgment("闻启舟", "被告人闻启舟犯盗窃罪，判处拘役三个月。", finding="𠮷<u>留言</u>。")
    page.get_by_label("Judgment").fill(f"<html><body><p>{html.escape(text)}</p></body></html>")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".judgment mark.name")).to_have_text(["闻启舟"])
    expect(page.locator(".judgment mark.charge")).to_have_text(["盗窃罪"])
    expect(page.locator(".judgment")).to_contain_text("𠮷<u>留言</u>")
    expect(page.locator(".summary")).to_contain_text("detention · 3 months")


def test_the_switches_show_tags_and_compare_models(page):
    page.get_by_role("button", name="Use an invented example").click()
    page.get_by_label("Words and tags").check()
    expect(page.locator("ruby.name rt").first).to_have_text("B")
    page.get_by_label("Compare models").check()
    expect(page.locator(".comparison code")).to_contain_text(["rules", "hmm", "memm", "crf"])


def test_a_dropped_gbk_file_is_read(page):
    expect(page.get_by_label("Judgment")).to_be_visible()
    dropped = page.evaluate_handle(
        """bytes => {
            const dropped = new DataTransfer();
            dropped.items.add(new File([new Uint8Array(bytes)], "判决.txt"));
            return dropped;
        }""",
        list(SAMPLE.encode("gbk")),
    )
    page.dispatch_event("textarea", "drop", {"dataTransfer": dropped})
    expect(page.locator(".defendant h3")).to_have_text(["闻启舟", "祁晚棠"])


def test_a_file_of_several_documents_offers_each_and_a_bad_file_says_why(page, tmp_path):
    rows = [f'{name},"{judgment(name, f"被告人{name}无罪。")}"' for name in ("闻启舟", "岑远帆")]
    (tmp_path / "two.csv").write_text("\n".join(["id,text", *rows]), encoding="utf-8")
    (tmp_path / "scan.pdf").write_bytes(b"%PDF-1.7\n")
    page.locator("[type=file]").set_input_files(tmp_path / "two.csv")
    page.get_by_label("Document").select_option(index=1)
    expect(page.locator(".defendant h3")).to_have_text(["岑远帆"])
    page.locator("[type=file]").set_input_files(tmp_path / "scan.pdf")
    expect(page.get_by_role("alert")).to_contain_text("PDF")


def test_the_other_views_say_what_is_down_in_either_language(browser, console):
    with visit(browser, f"{console.url}#review", locale="zh-CN") as page:
        expect(page.get_by_role("heading", name="无法读取复核队列")).to_be_visible()
        page.get_by_role("button", name="English").click()
        page.get_by_role("link", name="Operate").click()
        expect(page.get_by_role("alert")).to_contain_text(["Kafka", "Redis"])


def test_the_page_asks_for_the_token(browser, locked):
    with visit(browser, locked.url) as page:
        page.get_by_label("Token").fill("wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("not the token")
        page.get_by_label("Token").fill(locked.token)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Use an invented example").click()
        expect(page.locator(".defendant h3")).to_have_text(["闻启舟", "祁晚棠"])

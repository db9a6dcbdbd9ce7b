"""The HTML page: what it holds, that the program's text stays text, and how a browser shows it."""

import html
import json
import os
import re
from html.parser import HTMLParser
from pathlib import Path

from tests.driver.samples import HELLO, save
from tests.runner.compiler import Compiler, execute

MARKUP = '</code></div><script>document.title=1</script><img src=x>&amp;"'
PROGRAM = f"""program p(input, output);
var a: array [0..999] of integer; i, n: integer;
begin {{ {MARKUP} }}
  read(n);
  for i := 0 to 999 do a[i] := i * n;
  for i := 1 to 999 do a[i] := a[i - 1] * a[i];
  writeln(a[n], '{MARKUP}')
end.
"""
NAME = '<b id="x">&\'é.pas'

# Runs in a page that holds the report in a frame, since the report itself may run no script.
PROBE = """<iframe id="frame" src="page.html" width="900" height="700"></iframe><pre id="facts"></pre>
<script>frame.onload = () => {
  const page = frame.contentDocument, style = frame.contentWindow.getComputedStyle(page.body);
  const card = page.getElementById("loop-2"), closed = card.offsetHeight;
  for (const summary of card.querySelectorAll("summary")) summary.click();
  const arc = card.querySelector("path.carried"), graph = card.querySelector("svg");
  const labels = [...graph.querySelectorAll("text")].map(text => text.getBBox());
  const box = graph.querySelector("rect").getBBox();
  facts.textContent = JSON.stringify({
    paper: style.backgroundColor, ink: style.color, title: page.title,
    line: page.querySelectorAll(".line")[2].textContent,
    opens: card.offsetHeight > closed + 100, arc: arc.getTotalLength() > 0,
    labels_fit: labels.every(label => label.x + label.width <= box.x + box.width),
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    loaded: frame.contentWindow.performance.getEntriesByType("resource").length,
  });
}</script>
"""
BROWSER = """chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --allow-file-access-from-files"""


class Page(HTMLParser):
    """Its elements in order, which must nest properly, and its text."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self.elements: list[tuple[str, dict[str, str | None]]] = []
        self.open: list[str] = []
        self.text = ""
        self.feed(markup)
        assert self.open == []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.elements.append((tag, dict(attrs)))
        self.open += [] if tag == "meta" else [tag]

    def handle_endtag(self, tag: str) -> None:
        assert self.open.pop() == tag

    def handle_data(self, data: str) -> None:
        self.text += data

    def values(self, attribute: str) -> list[str]:
        return [str(found[attribute]) for _, found in self.elements if attribute in found]


def page_of(vpc: Compiler, folder: Path, *words: str) -> str:
    result = vpc("report", "--format=html", "-o", "page.html", *words, folder=folder)
    assert (result.status, result.err) == (0, ""), result
    return (folder / "page.html").read_text("utf-8")


def test_the_programs_text_stays_text_and_nothing_is_loaded(vpc, folder):
    (folder / NAME).write_bytes(PROGRAM.encode() + b"{ \xff \x01 }")
    page = Page(page_of(vpc, folder, NAME))
    assert f"begin {{ {MARKUP} }}" in page.text and NAME in page.text and "\ufffd" in page.text
    assert not {"script", "img", "link"} & {tag for tag, _ in page.elements}
    ids = page.values("id")
    assert "x" not in ids and len(set(ids)) == len(ids) and page.values("src") == []
    assert all(link[0] == "#" and link[1:] in ids for link in page.values("href"))


def test_a_loop_has_its_graph_and_its_ir_around_each_pass(vpc, folder):
    save(folder, "p.pas", PROGRAM)
    markup = page_of(vpc, folder, "--machine=avx2", "p.pas")
    _, first, second = markup.partition('<h2 id="passes"')[0].split('id="loop-')
    assert 'class="carried' not in first and "Nothing passes" in first
    assert re.search(
        r'class="carried".*?<title>\d → \d flow \(&lt;\) distance \(1\), proved', second
    )
    assert re.search(r"<code>vectorize</code>.*?<del>for %i.*?<ins>vector %i", first, re.DOTALL)
    assert "<code>vectorize</code>" not in second and 'href="#V101"' in second


def test_the_emitted_code_is_that_of_the_build(vpc, folder):
    save(folder, "p.pas", PROGRAM)
    for target, emit in (("host", "c"), ("s3800", "asm"), ("vm", "ir")):
        code = vpc(f"--target={target}", f"--emit={emit}", "p.pas", folder=folder).out
        assert code and code in Page(page_of(vpc, folder, f"--target={target}", "p.pas")).text


def test_a_page_with_a_profile_and_one_without_loops(vpc, folder):
    words = ("--target=vm", "--profile=p.prof", save(folder, "p.pas", PROGRAM).name)
    assert vpc("run", *words, folder=folder, stdin=b"3").status == 0
    assert "#loop-2" in Page(page_of(vpc, folder, *words)).values("href")
    assert "0 of 0 loops" in page_of(vpc, folder, save(folder, "a.pas", HELLO).name)


def brightness(colour: str) -> int:
    return sum(map(int, re.findall(r"\d+", colour))) // 3


def test_wide_a_browser_shows_it_in_light_and_in_dark(vpc, folder):
    page_of(vpc, folder, "--machine=avx2", save(folder, NAME, PROGRAM).name)
    probe = save(folder, "probe.html", PROBE)
    browser = [*BROWSER.split(), f"--user-data-dir={folder}/browser", "--dump-dom"]
    browser += ["--host-resolver-rules=MAP * ~NOTFOUND"]
    browser += ["--no-sandbox"] if os.geteuid() == 0 else []
    for scheme, is_dark in ((0, True), (1, False)):
        result = execute(
            [*browser, f"--blink-settings=preferredColorScheme={scheme}", probe.as_uri()]
        )
        found = re.search(r'<pre id="facts">(.+?)</pre>', result.out.encode("latin-1").decode())
        assert found, result
        facts = json.loads(html.unescape(found[1]))
        paper, ink = brightness(facts.pop("paper")), brightness(facts.pop("ink"))
        assert (ink - paper if is_dark else paper - ink) > 150
        assert facts == {
            "title": f"{NAME}: vpc report",
            "line": f"begin {{ {MARKUP} }}",
            "opens": True,
            "arc": True,
            "labels_fit": True,
            "overflows": False,
            "loaded": 0,
        }

import http.client
import json
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from namesakes.cypher.errors import NamesakesError
from namesakes.explorer.server import Explorer
from namesakes.server.locks import writing

QUIET = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
)
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def explorer(asked):
    with Explorer(asked, 0) as explorer:
        threading.Thread(target=explorer.serve_forever).start()
        yield explorer
        explorer.shutdown()


@pytest.fixture(scope="module")
def browser():
    found = map(
        shutil.which, (os.environ.get("NAMESAKES_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    )
    if not (chromium := next(filter(None, found), None)):
        pytest.skip("no Chromium: install it, or set NAMESAKES_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET.split())


@pytest.fixture
def page(browser, explorer):
    """It must raise no error, break no rule of its content policy, and ask nothing of any other address."""
    with browser.new_context(viewport={"width": 1300, "height": 1100}) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(explorer.url) or faults.append(request.url))
        yield page
    assert not faults


@pytest.fixture
def doubt(asked):
    """One open question: a near miss between Ada Lind and Ada Berg."""
    run = asked.graph.driver.execute_query
    run("MATCH ()-[link:NEAR_MISS]->() DELETE link")
    run("""MATCH (a:Mention {id: 'more-3#1'}), (b:Mention {id: 'more-4#1'})
        CREATE (a)-[:NEAR_MISS {probability: 0.4, evidence: 'name -1.4, topic +1.0', stake: 9.0}]->(b)""")


def search(page, name):
    page.get_by_label("Search").fill(name)
    page.keyboard.press("Enter")


def request(explorer, path, body=None, **headers):
    connection = http.client.HTTPConnection(*explorer.server_address)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET" if body is None else "POST", path, body, headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def test_only_its_own_page_may_ask_and_only_a_token_may_write(explorer, asked):
    merge, decisions = json.dumps({"people": ["more-3#1", "more-4#1"]}), asked.decisions()
    assert explorer.server_address[0] == "127.0.0.1" and request(explorer, "/api/home")[0] == 200
    assert request(explorer, "/api/home", Host="elsewhere.example")[0] == 403
    assert request(explorer, "/api/merge", merge)[0] == 403
    assert request(explorer, "/api/merge", merge, X_Token="é")[0] == 403
    assert request(explorer, "/api/merge", merge, X_Token=explorer.token, Origin="null")[0] == 403
    assert request(explorer, "/api/merge")[0] == request(explorer, "/../server.py")[0] == 404
    for body in ("{", '{"people": 1}', '{"people": []}'):
        assert request(explorer, "/api/merge", body, X_Token=explorer.token)[0] == 400
    with writing(asked.workspace):
        assert b"Another command" in request(explorer, "/api/merge", merge, X_Token=explorer.token)[1]
    assert asked.decisions() == decisions

    ticket = explorer.link(once=True).partition("=")[2]
    assert [request(explorer, "/api/unlock", "", X_Token=ticket)[0] for _ in range(2)] == [200, 403]
    with pytest.raises(NamesakesError, match="--port 0"):
        Explorer(asked, explorer.server_port)


def test_from_a_name_to_the_evidence_and_back(page, explorer, asked):
    asked.graph.driver.execute_query(
        """MATCH (:Mention {id: 'invented-01#0'})-[:REFERS_TO]->()<-[:REFERS_TO]-()-[link:SAME_AS]->()
        SET link.probability = 0.9, link.evidence = 'name +2.6, topic -0.4'"""
    )
    page.goto(explorer.url)
    page.get_by_role("link", name="Wei Wang").click()
    expect(page.locator("article")).to_have_count(3)
    page.locator("article", has_text="Marine").get_by_role("link").click()
    expect(page.locator(".works li")).to_have_count(6)
    expect(page.locator(".bars > div")).to_have_count(9)

    page.locator(".identity").click(
        position=page.evaluate("document.querySelector('.identity')._cyreg.cy.edges()[3].renderedMidpoint()")
    )
    expect(page.locator(".evidence h3")).to_have_text("This link")
    expect(page.locator(".step")).to_have_text(["name+2.6", "topic−0.4", "one person90%"])
    ends = page.locator(".ends").text_content()
    page.reload()
    expect(page.locator(".ends")).to_have_text(ends)

    page.locator(".network").click(
        position=page.evaluate("document.querySelector('.network')._cyreg.cy.nodes()[1].renderedPosition()")
    )
    expect(page.locator("h1")).to_have_text("Ingrid Solvang")
    for _ in range(3):
        page.go_back()
    expect(page.locator("article")).to_have_count(3)


def test_a_drawing_that_was_left_ignores_a_late_resize(page, explorer):
    """Cytoscape reports a new size a tenth of a second late, when the user may be on another page."""
    page.goto(f"{explorer.url}#/person/invented-01%230")
    expect(page.locator(".graph")).to_have_count(2)
    drawings = page.evaluate_handle("[...document.querySelectorAll('.graph')].map((each) => each._cyreg.cy)")
    page.get_by_role("link", name="Decisions").click()
    expect(page.locator("h1")).to_have_text("Decisions")
    assert drawings.evaluate("(all) => all.map((cy) => cy.resize().destroyed())") == [True, True]


def test_a_person_with_a_thousand_mentions(page, explorer, asked):
    run = asked.graph.driver.execute_query
    run("""CREATE (person:Person:Many {id: 'many', name: 'Ima Nye', names: ['Ima Nye']})
        WITH person UNWIND range(1, 1000) AS i
        CREATE (person)<-[:REFERS_TO]-(mention:Mention:Many {id: 'many-' + i + '#0', position: 0})
          -[:APPEARS_IN]->(:Document:Many {id: 'many-' + i, year: 1990 + i % 30})
        WITH collect(mention) AS all UNWIND range(1, 999) AS i WITH i, all[i] AS later, all[i - 1] AS earlier
        CREATE (later)-[:SAME_AS {probability: 1 - i / 2000.0}]->(earlier)""")
    page.goto(f"{explorer.url}#/person/many")
    expect(page.locator(".works li")).to_have_count(200)
    assert page.evaluate("document.querySelector('.identity')._cyreg.cy.nodes().length") == 201
    page.locator(".works li").last.scroll_into_view_if_needed()
    expect(page.locator(".works li")).to_have_count(400)
    run("MATCH (node:Many) DETACH DELETE node")


def test_text_stays_text_and_arabic_reads_right_to_left(page, explorer):
    page.goto(f"{explorer.url}#/person/Carberry")
    expect(page.locator(".works .title")).to_contain_text("<img src=x")
    search(page, "<img src=x>")
    expect(page.locator("main")).to_have_text("Nobody matches <img src=x>.")
    assert page.locator("main img").count() == 0 and not page.evaluate("window.ran")
    search(page, "ابي زيد")
    expect(page.locator("article h2 a")).to_have_css("direction", "rtl")


def test_merge_split_and_undo(page, explorer, asked):
    before = asked.people("Wei Wang")
    page.goto(f"{explorer.url}#/name/Wei Wang")
    page.get_by_role("checkbox").nth(0).check()
    page.get_by_role("checkbox").nth(1).check()
    page.get_by_role("button", name="Merge").click()
    expect(page.get_by_role("status")).to_contain_text("open the link")

    page.goto(explorer.link(once=True))
    expect(page.locator("h1")).to_have_text("Who is who")
    assert "token" not in page.url
    search(page, "Wei Wang")
    page.get_by_role("checkbox").nth(0).check()
    page.get_by_role("checkbox").nth(1).check()
    page.get_by_label("Reason").fill("one and the same")
    page.get_by_role("button", name="Merge").click()
    expect(page.locator("article")).to_have_count(2)
    assert asked.decisions()[-1]["reason"] == "one and the same"
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("article")).to_have_count(3)
    assert asked.people("Wei Wang") == before

    page.goto(f"{explorer.url}#/person/Maria Lopez")
    page.get_by_role("checkbox", name="Pots").check()
    page.get_by_role("button", name="Split").click()
    expect(page.get_by_role("status")).to_contain_text("split")
    expect(page.locator(".works li")).to_have_count(1)
    assert len(asked.people("Maria Lopez")) == 2
    page.get_by_role("link", name="Decisions").click()
    page.locator("table").get_by_role("button", name="Undo").first.click()
    expect(page.get_by_role("status")).to_contain_text("Undone")
    assert len(asked.people("Maria Lopez")) == 1


def test_review_by_keyboard(page, explorer, asked, doubt):
    def press(key):
        expect(page.locator("main")).to_have_attribute("aria-busy", "false")
        page.keyboard.press(key)

    page.goto(explorer.link())
    page.get_by_role("link", name="Review").click()
    expect(page.locator("article h2")).to_have_text(["Ada Lind", "Ada Berg"])
    press("y")
    expect(page.locator("main")).to_contain_text("No questions are left")
    assert asked.people("Ada Lind") == asked.people("Ada Berg")
    press("u")
    expect(page.locator("article")).to_have_count(2)
    assert asked.people("Ada Lind") != asked.people("Ada Berg")
    press("s")
    expect(page.locator("main")).to_contain_text("No questions are left")


def test_a_hidden_name_is_in_no_answer(explorer, asked, doubt):
    made = [asked.prefer("more-3#1", "Ida Holm"), asked.hide("more-3#1", "Ada Lind")]
    for view in ("questions", "name?who=Holm", "person?who=Holm", "person?who=Quill"):
        _, body = request(explorer, f"/api/{view}")
        assert b"Ida Holm" in body and b"Lind" not in body
    for decision in reversed(made):
        asked.undo(decision.id)

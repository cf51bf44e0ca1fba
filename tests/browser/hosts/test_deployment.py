"""docs/nginx.conf, as written: several processes, under a prefix, inside a course page."""

import json
import re
import shutil
from contextlib import ExitStack
from secrets import token_hex
from urllib.request import urlopen

import psutil
import pytest

from support.rooms import answer_from_new_phones, draw_line, open_room, wait_for_count
from support.serving import ROOT, Server, wait_until
from support.visitor import AT_REST, Visitor

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")
SHARED_KEY = {
    "BOKEH_SIGN_SESSIONS": "yes",
    "BOKEH_SECRET_KEY": "a key for this test, and 32 characters or more",
}
MAIN = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    include site.conf;
}"""


def has_a_visitor(served):
    sockets = psutil.Process(served.process.pid).net_connections()
    return any(entry.status == psutil.CONN_ESTABLISHED for entry in sockets)


@pytest.fixture
def site(tmp_path):
    """The processes, and nginx in front of them."""
    with ExitStack() as stack:
        labs = [
            stack.enter_context(Server("--allow-host", "lab.example.edu", env=SHARED_KEY)) for _ in range(2)
        ]
        proxy = Server(
            command=[NGINX, "-p", tmp_path, "-c", "main.conf", "-e", "stderr"], path="/perceptron/"
        )
        conf = (
            (ROOT / "docs" / "nginx.conf").read_text().replace("listen 80", f"listen 127.0.0.1:{proxy.port}")
        )
        course = f"""location = /course {{ default_type text/html;
            return 200 '<iframe src="{proxy.url}?dataset=and" width="1200" height="680"></iframe>'; }}
            location /perceptron/ """
        conf = conf.replace(":5101", f":{labs[0].port}").replace(":5102", f":{labs[1].port}")
        # So that the test need not wait ten seconds for nginx to try a dead process again.
        conf = re.sub(r"(server 127\S+);", r"\1 fail_timeout=1s;", conf)
        (tmp_path / "site.conf").write_text(conf.replace("location /perceptron/ ", course))
        (tmp_path / "main.conf").write_text(MAIN)
        yield labs, stack.enter_context(proxy)


@pytest.fixture
def context(browser):
    with browser.new_context(reduced_motion="reduce") as context:
        yield context


@pytest.mark.slow
def test_any_process_takes_over_a_page_whose_own_has_died(site, context):
    labs, proxy = site
    page = context.new_page()
    # Another host name, so that the course page is another site.
    page.goto(f"http://127.0.0.1:{proxy.port}/course")
    frame = page.frames[1]
    frame.wait_for_function(AT_REST)
    frame.get_by_role("button", name="Epoch").click()
    frame.wait_for_function(AT_REST)
    before = frame.inner_text("#side"), frame.evaluate("lab.resolved.run")

    [own] = filter(has_a_visitor, labs)
    own.stop()
    frame.wait_for_function("(run) => lab.resolved.run !== run", arg=before[1])
    frame.wait_for_function(AT_REST)
    assert frame.inner_text("#side") == before[0]
    frame.get_by_role("button", name="Diagonal").click()
    frame.get_by_role("heading", name="of 44 wrong").wait_for()

    # A university's other services leave cookies, here 12 KB that do not compress.
    context.add_cookies([{"name": f"c{at}", "value": token_hex(1500), "url": proxy.url} for at in range(4)])
    page.goto(proxy.url)
    page.wait_for_function("window.lab?.connection.isOnline")


def process_at(url, code=""):
    with urlopen(f"{url}room/process?room={code}") as reply:
        return json.load(reply)["process"]


@pytest.mark.slow
def test_a_room_moves_with_its_code_as_its_process_dies_and_returns(site, context):
    labs, proxy = site
    assert len({process_at(proxy.url, code) for code in range(40)}) == 2
    teacher = Visitor(context, proxy.url).open()
    code = open_room(teacher.page)
    teacher.click("Ask for lines")
    phone = context.new_page()
    phone.goto(f"{proxy.url}?room={code}")
    draw_line(phone, (0.3, 0.2), (0.7, 0.8))
    wait_for_count(teacher.page, 1, 1)
    [home] = [lab for lab in labs if process_at(lab.url) == process_at(proxy.url, code)]

    home.stop()
    answer_from_new_phones(proxy.url, code, [[0, 0, 1, 1]] * 5)
    wait_for_count(teacher.page, 6, 6)
    home.start()
    wait_until(lambda: process_at(proxy.url, code) == process_at(home.url))
    answer_from_new_phones(proxy.url, code, [[0, 0, 1, 1]] * 5)
    wait_for_count(teacher.page, 11, 11)
    teacher.click("Reveal")
    phone.get_by_text("Yours is counted.").wait_for()

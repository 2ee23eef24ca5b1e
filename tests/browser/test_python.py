"""When Python starts, what it downloads, and how it recovers."""

import shutil
import subprocess
import time

import pytest
from playwright.sync_api import expect
from support.exercises import Exercise
from support.wheels import Index

CELL = "```python run id={}\nprint(len(open('data/café #1.csv').read()))\n```\n"
FILES = {
    "docs/index.md": "# Home\n\n[Near](a/b/near.md)\n",
    "docs/a/b/near.md": f"# Near\n\n{CELL.format('near')}\n[Far](far.md)\n",
    "docs/a/b/far.md": f"# Far\n\n<div style='height: 9000px'></div>\n\n{CELL.format('far')}",
    "docs/data/café #1.csv": "1,2",
    "docs/data/other.csv": "fetched when opened",
}
NO_CACHE_API = "delete WorkerGlobalScope.prototype.caches;"
BLOCKED_STORAGE = "CacheStorage.prototype.open = () => Promise.reject(new DOMException('', 'SecurityError'));"
FULL_STORAGE = "Cache.prototype.put = () => Promise.reject(new DOMException('', 'QuotaExceededError'));"
# Python's call trampoline is the one small module that is compiled in this way.
NO_TRAMPOLINE = """WebAssembly.Module = new Proxy(WebAssembly.Module, { construct(Module, [bytes]) {
  if (new TextDecoder().decode(bytes).includes("trampoline_call")) throw new Error(self.refused = true);
  return new Module(bytes);
} });"""
CACHED = """async () => {
  const names = (await caches.keys()).filter((name) => name.startsWith("tierbook-python"));
  const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return requests.flat().map((request) => request.url);
}"""


@pytest.fixture(scope="module")
def site(serve):
    return serve(FILES, instant=True)


@pytest.fixture(autouse=True)
def healthy_host(host):
    host.requests.clear()
    yield
    host.failing.clear()


def downloads(host):
    """Python's files that were asked for since the last call, without their hashes."""
    names = [path.rpartition("/")[2].rpartition("-")[0] for path in host.requests if path.endswith(".bin")]
    host.requests.clear()
    return sorted(names)


def pythons(tab):
    return [worker for worker in tab.workers if "/tierbook/" in worker.url]


def open_cell(tab, site):
    tab.goto(f"{site}a/b/near/")
    return Exercise(tab, "near")


def prints(cell, code, output):
    cell.answer(code, "Run")
    expect(cell.output).to_have_text(output)


def cached_files(tab, stem):
    """Wait until a file with this stem is cached, and give them all."""
    deadline = time.monotonic() + 30
    while True:
        before, _, urls = tab.evaluate(CACHED), tab.wait_for_timeout(300), tab.evaluate(CACHED)
        if before == urls and any(f"/{stem}" in url for url in urls):
            return urls
        assert time.monotonic() < deadline, urls


def test_python_starts_as_the_reader_nears_an_exercise_and_lasts_across_pages(site, tab, host):
    for page in ("", "a/b/far/"):
        tab.goto(site + page, wait_until="networkidle")
        assert (pythons(tab), downloads(host)) == ([], [])
    with tab.expect_worker(lambda worker: "/tierbook/" in worker.url) as started:
        tab.mouse.wheel(0, 8000)
    prints(Exercise(tab, "far"), "print(open('data/other.csv').read())", "fetched when opened")
    assert {"stdlib", "numpy", "random", "common", "started"}.isdisjoint(downloads(host))
    tab.get_by_role("link", name="Near").first.dispatch_event("click")
    prints(Exercise(tab, "near"), "print(open('data/café #1.csv').read())", "1,2")
    assert started.value in pythons(tab) and downloads(host) == []


def test_under_save_data_python_waits_for_a_click(site, tab, host):
    tab.add_init_script("Object.defineProperty(navigator, 'connection', {value: {saveData: true}})")
    cell = open_cell(tab, site)
    expect(cell.button("Run")).to_be_enabled()
    tab.wait_for_load_state("networkidle")
    assert (pythons(tab), downloads(host)) == ([], [])
    cell.button("Run").click()
    cell.says("Finished")
    assert "python" in downloads(host)


def test_a_repeat_visit_downloads_nothing_and_a_new_version_only_what_changed(serve, site, tab, host):
    code = "import model, numpy.random; print(model.K)"
    options = {"options": {"modules": ["model.py"]}, "path": "/versions/"}
    address = serve({**FILES, "model.py": "K = 'one'"}, **options)
    prints(open_cell(tab, address), code, "one")
    old = cached_files(tab, "random")
    assert "python" in downloads(host)
    host.failing.add(".bin")
    prints(open_cell(tab, address), code, "one")
    assert downloads(host) == []

    host.failing.clear()
    serve({**FILES, "model.py": "K = 'two'"}, **options)
    prints(open_cell(tab, address), code, "two")
    assert downloads(host) == ["manifest", "modules"]
    new = cached_files(tab, "modules")
    assert len(new) == len(old) and len(set(new) - set(old)) == 2

    prints(open_cell(tab, site), "print(1)", "1")
    assert set(new) < set(cached_files(tab, "memory")), "a neighbouring course evicts nothing"


@pytest.mark.parametrize(
    "file", ["worker-", "manifest-", "pyodide-", "python-", "memory-", "runner-", "random-"]
)
def test_a_file_that_fails_to_load_gets_a_message_and_a_retry(site, tab, host, file):
    host.failing.add(f"tierbook/{file}")
    cell = open_cell(tab, site)
    cell.answer("import numpy.random; print('fine')", "Run")
    cell.says("Python could not be loaded")
    host.failing.clear()
    cell.button("Run").click()
    expect(cell.output).to_have_text("fine")


@pytest.mark.parametrize("file", ["memory", "likely", "random"])
def test_a_firewalls_page_in_place_of_a_file_is_never_kept(site, tab, file):
    tab.context.route(f"**/{file}-*.bin", lambda route: route.fulfill(body="<h1>Blocked</h1>"))
    cell = open_cell(tab, site)
    cell.answer("import numpy.random; print('fine')", "Run")
    cell.says("Python could not be loaded")
    tab.context.unroute(f"**/{file}-*.bin")
    cell.button("Run").click()
    expect(cell.output).to_have_text("fine")


def test_a_download_that_stalls_gets_a_message(site, tab):
    tab.clock.install()
    tab.context.route("**/manifest-*.bin", lambda route: None)
    cell = open_cell(tab, site)
    cell.answer("print(1)", "Run")
    cell.says("Starting Python")
    tab.clock.fast_forward(31_000)
    cell.says("Python could not be loaded")


@pytest.mark.parametrize("lack", ["NO_CACHE_API", "BLOCKED_STORAGE", "FULL_STORAGE", "NO_TRAMPOLINE"])
def test_python_runs_and_restarts_with_no_download_in_a_lesser_browser(site, tab, host, lack):
    def patch(route):
        response = route.fetch()
        route.fulfill(response=response, body=globals()[lack] + response.text())

    tab.context.route("**/worker-*.js", patch)
    cell = open_cell(tab, site)
    prints(cell, "print('looping', flush=True)\nwhile True: pass", "looping")
    host.failing.add(".bin")
    cell.button("Stop").click()
    cell.says("Stopped.")
    prints(cell, "import numpy; print(numpy.linalg.det([[2, 0], [0, 3]]))", "6.0")
    assert pythons(tab)[-1].evaluate("!!self.refused") == (lack == "NO_TRAMPOLINE")


def test_the_run_after_stop_takes_the_spare_that_a_long_run_started(site, tab):
    cell = open_cell(tab, site)
    prints(cell, "print(1)", "1")
    with tab.expect_worker(lambda worker: "/tierbook/" in worker.url) as spare:
        cell.answer("while True: pass", "Run")
    spare.value.evaluate("addEventListener('message', ({ data }) => self.asked = data.type)")
    cell.button("Stop").click()
    prints(cell, "print(2)", "2")
    assert spare.value.evaluate("self.asked") == "run"


def test_the_next_run_works_after_a_time_limit_a_huge_allocation_and_a_crash(serve, tab):
    cell = open_cell(tab, serve(FILES, options={"reader_time_limit": 4}))
    failures = {
        "while True: pass": "time limit of 4 seconds",
        "import numpy; numpy.ones(200_000_000)": "MemoryError",
        "pieces = []\nwhile True: pieces.append(bytes(50_000_000))": "MemoryError",
        "import os; os._exit(1)": "Python crashed",
        "def down(): down()\ndown()": "RecursionError",
    }
    for number, (code, message) in enumerate(failures.items()):
        cell.answer(code, "Run")
        cell.says(message)
        prints(cell, f"print('run', {number})", f"run {number}")


def test_a_package_is_downloaded_on_its_first_import_outside_the_time_limit(
    serve, tab, host, tmp_path, monkeypatch
):
    Index(tmp_path / "index", monkeypatch).add("small", "1.5")
    cell = open_cell(tab, serve(FILES, options={"packages": ["small"], "reader_time_limit": 2}))
    prints(cell, "print(1)", "1")
    assert "small" not in downloads(host)
    tab.context.route("**/small-*.bin", lambda route: (time.sleep(2.5), route.continue_()))
    prints(cell, "import small; print(small.VERSION)", "1.5")
    assert downloads(host) == ["small"]


# Playwright cannot drive Debian's Firefox, so the page presses Run itself and tells the host what it sees.
SELF_TEST = """
# Firefox

```python run id=cell
import sys, numpy as np
print(sys.platform, np.linalg.det([[2, 0], [0, 3]]), np.random.default_rng(1).integers(100))
```

<script>
  const timer = setInterval(() => {
    const output = document.querySelector(".tb-output").textContent.trim();
    const run = document.querySelector("#cell [aria-disabled=false]");
    if (!output.startsWith("emscripten")) return run?.click();
    clearInterval(timer);
    fetch(`/seen?${output}`);
  }, 200);
</script>
"""


def test_firefox_restores_the_snapshot(serve, host, tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not firefox:
        pytest.skip("Firefox is not on PATH")
    address = serve({"docs/index.md": SELF_TEST})
    # Whatever Firefox asks of other hosts goes to the test's own, which has no such files.
    proxy = {"type": 1, "http": '"127.0.0.1"', "ssl": '"127.0.0.1"', "failover_direct": "false"}
    proxy |= {
        "http_port": host.server.server_port,
        "ssl_port": host.server.server_port,
        "allow_bypass": "false",
    }
    preferences = [f'user_pref("network.proxy.{name}", {value});' for name, value in proxy.items()]
    (tmp_path / "user.js").write_text("\n".join(preferences))
    command = [firefox, "--headless", "--no-remote", "--profile", tmp_path, address]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        deadline = time.monotonic() + 120
        while (
            not (seen := [path for path in host.requests if "/seen?" in path]) and time.monotonic() < deadline
        ):
            time.sleep(0.2)
        process.terminate()
    assert seen == ["/seen?emscripten%206.0%2047"]

"""Everything that a phone can get from the box, for tests of what is never in it."""

from pathlib import Path

from companion.games import GAMES
from companion.web import phone
from companion.web.server import FONTS


def everything(window):
    """Each request, with its status, headers and body. The box's random token reads TOKEN throughout.

    Fails if the phone view has a route that is not asked for here. It changes nothing in the box.
    """
    app, token = phone.app(window), window.token
    numbers = range(1, window.snapshot.newest + 2)
    paths = [
        *("/", "/state", "/calls", "/games", "/standings", f"/{token}", f"/{token}/aim.jpg"),
        *("/table", "/table/state"),
        *(f"/fonts/{name}.ttf" for name in FONTS),
        *("/parts/all.js", "/parts/all.css", *(f"/parts/{game}/script.js" for game in GAMES)),
        *(f"/rules/{game}" for game in GAMES),
        *(f"/games/{number}{ending}" for number in numbers for ending in ("", ".jsonl")),
        *(f"/static/{file.name}" for file in sorted(Path(app.static_folder).iterdir())),
    ]
    requests = [*(("GET", path, None) for path in paths), ("POST", f"/{token}/names", {"names": []})]

    routes = app.url_map.bind("localhost")
    asked = {(method, routes.match(path, method, return_rule=True)[0].rule) for method, path, _ in requests}
    offered = {
        (method, rule.rule) for rule in app.url_map.iter_rules() for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert offered == asked, f"tests/web/routes.py does not fetch {offered - asked}"

    client, answers = app.test_client(), {}
    for method, path, body in requests:
        with client.open(path, method=method, json=body) as response:
            headers = {name: value for name, value in response.headers if name != "Date"}
            said = response.data.replace(token.encode(), b"TOKEN")
            answers[f"{method} {path}".replace(token, "TOKEN")] = response.status_code, headers, said
    return answers

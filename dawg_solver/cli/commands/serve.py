"""The `serve` command."""

from __future__ import annotations

import errno
import threading
import webbrowser
from argparse import Namespace
from importlib.util import find_spec

from dawg_solver.board import Board, Layout
from dawg_solver.cli.commands.positions import add_board_options, add_leaves, open_leaves
from dawg_solver.cli.options import count, open_lexicon, refuse
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import FOUND, json_line, remark
from dawg_solver.errors import DawgSolverError

_PORT = 8615  # always the same, since a browser keeps a page's games by its port
_LAST_PORT = 65535


def configure_serve(parser: Parser) -> None:
    add = parser.add_argument
    summary = "on 127.0.0.1; 0 picks a free one (default: %(default)s)"
    add("--port", type=_port, default=_PORT, metavar="N", help=summary)
    add("--no-browser", action="store_true", help="only print the address")
    add_leaves(parser)
    add_board_options(parser)
    parser.examples("", "--lexicon club.dawg --layout super", "--port 0 --no-browser")


def _port(text: str) -> int:
    if count(text) > _LAST_PORT:
        refuse(f"a port from 0 to {_LAST_PORT}", text)
    return int(text)


def run_serve(args: Namespace) -> int:
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise DawgSolverError("serve needs the extra [web]: pip install fastapi uvicorn")
    from dawg_solver.web.boards import Setup
    from dawg_solver.web.server import Server, listen

    lexicon = open_lexicon(args, keep_notes=True, keep_weights=True)
    layout = None if args.layout is None else Layout.load(args.layout)
    tiles = None if args.tiles is None else lexicon.tiles
    leaves = open_leaves(args, Board(lexicon, layout=layout, tiles=tiles))
    try:
        listener = listen(args.port)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise DawgSolverError(f"port {args.port} {cause}; choose another with --port") from None
    with listener:
        server = Server(Setup(lexicon, layout, tiles, leaves))
        url = "http://{}:{}/".format(*listener.getsockname())
        print(json_line({"url": url}) if args.json else url, flush=True)
        remark("The page is at that address. Ctrl-C stops the server.")
        if not args.no_browser:  # in a thread, since opening some browsers waits for them
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        server.run([listener])
    return FOUND

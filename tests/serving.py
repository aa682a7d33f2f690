"""A real server on loopback, for the tests of the API and of the page."""

import http.client
import json
import subprocess
import sys
from urllib.parse import urlencode, urlsplit


class Served:
    def __init__(self, *options, port=0):
        command = ["-P", "-m", "dawg_solver", "serve", "--no-browser", "--port", port, *options]
        self.process = subprocess.Popen(
            [sys.executable, *map(str, command)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stdout.readline().strip()
        assert self.url, self.process.stderr.read()
        self.port = urlsplit(self.url).port

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        complaints = self.process.communicate(timeout=30)[1].splitlines()
        assert not [line for line in complaints if "Traceback" in line], "\n".join(complaints)

    def send(self, path, body=None, headers=()):
        """The connection, once the request is on its way. A body makes it a POST."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        data = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, data, dict(headers))
        return connection

    def ask(self, path, body=None, headers=()):
        """The status and the JSON of the answer."""
        connection = self.send(path, body, headers)
        response = connection.getresponse()
        answer = json.loads(response.read())
        connection.close()
        return response.status, answer

    def get(self, route, **query):
        status, answer = self.ask(f"/api/{route}?{urlencode(query, doseq=True)}")
        assert status == 200, answer
        return answer

    def post(self, route, **body):
        status, answer = self.ask(f"/api/{route}", body)
        assert status == 200, answer
        return answer

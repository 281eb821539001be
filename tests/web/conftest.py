import json
import re
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from typing import NamedTuple

import pytest


class Server(NamedTuple):
    url: str
    pid: int

    def request(self, path, body=None, **headers):
        """The status, headers and body of the reply."""
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        request = urllib.request.Request(self.url + path, data, {"Content-Type": "application/json"} | headers)
        try:
            reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.headers, reply.read().decode()

    def json(self, path, body=None, **headers):
        status, _, text = self.request(path, body, **headers)
        return status, json.loads(text)


@pytest.fixture(scope="session")
def server():
    """The real command, over the study guide."""
    command = [sys.executable, "-m", "naturalli", "serve", "--port", "0", "--allow-host", "notes.test"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while not (found := re.search(r"http://\S+", said)):
                said += (line := process.stderr.readline())
                assert line, said
            yield Server(found[0], process.pid)
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.stderr.read() == ""

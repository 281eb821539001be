import csv
import http.client
import io
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest

import naturalli
from naturalli.web import schemas
from naturalli.web.guard import MAX_REQUEST

TABLE = "City,Sales\nOslo,12\nLima,30\n"
REQUESTS = {
    "answer": ({"question": "Which of these is a mammal?", "choices": ["whale", "shark"]}, schemas.AnswerReply),
    "ask": ({"question": "What do cows eat?"}, schemas.AskReply),
    "prove": ({"text": "Whales are mammals. Is it so?"}, schemas.ProveReply),
    "entail": ({"premises": ["Some cats meow."], "hypothesis": "Some animals meow."}, schemas.EntailReply),
    "polarity": ({"sentence": "No dog meows."}, schemas.PolarityReply),
    "verify": ({"text": TABLE, "statements": ["Lima has the highest sales."]}, schemas.VerifyReply),
}


def test_it_listens_on_loopback_only(server):
    listening = [each.laddr.ip for each in psutil.Process(server.pid).net_connections() if each.status == "LISTEN"]
    assert listening == ["127.0.0.1"]


@pytest.mark.parametrize("task", REQUESTS)
def test_each_reply_is_as_the_description_says(server, task):
    body, schema = REQUESTS[task]
    status, reply = server.json(f"api/{task}", body)
    assert status == 200 and schema.model_validate(reply)
    assert schema.__name__ in str(server.json("openapi.json")[1]["paths"][f"/api/{task}"])


def test_the_reply_is_the_librarys_result(server):
    body = REQUESTS["entail"][0]
    reply = server.json("api/entail", body | {"id": 9})[1]
    expected = naturalli.entail(**body)
    assert (reply["id"], reply["label"]) == (9, "entailment")
    assert [check.valid for check in naturalli.check([reply, expected])] == [True, True]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "notes.test"}, 200),
        ({"Host": "other.test"}, 400),
        ({"Host": "localhost.other.test"}, 400),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "null"}, 403),
    ],
    ids=str,
)
def test_only_its_own_names_and_pages_are_served(server, headers, status):
    assert server.json("api/info", **headers)[0] == status


def test_a_large_request_is_refused_whether_or_not_it_says_its_size(server):
    for headers, body in (
        ({"Content-Length": str(MAX_REQUEST + 1)}, b""),
        ({"Transfer-Encoding": "chunked"}, b"%x\r\n%s" % (MAX_REQUEST + 1, b" " * (MAX_REQUEST + 1))),
    ):
        connection = http.client.HTTPConnection(urlsplit(server.url).netloc)
        connection.request("POST", "/api/entail", body, {"Content-Type": "application/json"} | headers)
        assert connection.getresponse().status == 413
        connection.close()


def test_a_path_in_a_request_is_never_read(server, tmp_path):
    path = tmp_path / "private.csv"
    path.write_text(TABLE)
    for table in ({"table": str(path)}, {"text": str(path)}, {"file": {"name": str(path), "data": ""}}):
        assert "Oslo" not in server.request("api/verify", table | {"statements": ["Lima has the highest sales."]})[2]
    assert "Oslo" not in server.request("api/prove", {"text": str(path), "context": str(path)})[2]
    assert path.read_text() == TABLE


@pytest.mark.parametrize(
    ("task", "body", "cause"),
    [
        ("entail", b"{broken", "JSON"),
        ("entail", {"premises": ["A cat sleeps."]}, "hypothesis"),
        ("entail", {"premises": ["A cat sleeps."], "hypothesis": "very " * 500}, "longer than"),
        ("answer", {"question": "Why?", "choices": []}, "choices"),
        ("prove", {"text": "Is it so?"}, "no claim"),
        ("verify", {"statements": ["It is so."]}, "one table"),
        ("verify", {"statements": ["It is so."], "file": {"name": "a.xlsx", "data": "AAAA"}}, "upload.xlsx"),
    ],
)
def test_bad_input_gets_one_line(server, task, body, cause):
    status, reply = server.json(f"api/{task}", body)
    assert status == 422 and cause in reply["error"] and "\n" not in reply["error"]


def test_exported_cells_are_not_formulas(server):
    text = server.request("api/verify?format=csv", {"text": TABLE, "statements": ["=1+1 is the sales of Lima"]})[2]
    (row,) = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert row["statement"] == "'=1+1 is the sales of Lima"


def test_32_clients_get_the_answers_given_alone_and_memory_stays_flat(server):
    jobs = [(f"api/{task}", body) for task, (body, _) in REQUESTS.items()]
    jobs += [
        ("api/entail", {"premises": [f"{n} cats meow."], "hypothesis": "At least 9 animals meow."})
        for n in range(4, 14)
    ]
    alone = [server.json(*job) for job in jobs]
    sizes = []
    with ThreadPoolExecutor(32) as clients:
        for _ in range(3):
            assert list(clients.map(lambda job: server.json(*job), jobs * 6)) == alone * 6
            sizes.append(psutil.Process(server.pid).memory_info().rss)
    assert sizes[-1] - sizes[0] < 10_000_000

"""What a user finds on coming back to work that ran meanwhile. The language model is a mock."""

from playwright.sync_api import expect

import findspot
from findspot.api.jobs import last_job, start_job
from tests.api.test_extracting import REFUSAL, SALE, completion
from tests.dashboards.browsing import dashboard, press, sees, visit
from tests.support import mock_service, wait_until


def read_unwatched(case, is_refused):
    def reply(request):
        refusal = 400, {}, b'{"error": {"message": "No <b>room</b>"}}'
        return refusal if request.body and is_refused(request.body) else completion(request)

    with mock_service(reply) as (url, _):
        start_job(case, "extract", only="relations", model="tiny", endpoint=f"{url}/v1")
        wait_until(lambda: last_job(case).is_over)


def test_a_failure_stays_until_it_is_dismissed(browser, case, write):
    findspot.load(case, write("one.txt", SALE), write("two.txt", REFUSAL))
    read_unwatched(case, lambda _: True)
    with dashboard(browser, case) as page:
        sees(page, "Reading the texts did not finish. “tiny” read 0 of 2 passages")
        visit(page, "Claims from text")
        sees(page, "“No <b>room</b>”")
        read_unwatched(case, lambda body: REFUSAL.encode() in body)
        page.reload()
        sees(page, "1 claim to review. “tiny” could not read 1 of 2 passages")
        press(page, "Dismiss")
        expect(page.get_by_text("could not read")).to_have_count(0)
    assert last_job(case) is None

from pathlib import Path

from django.utils import timezone
from playwright.sync_api import expect

from bt_studio.celery import app
from bt_studio.cluster.leases import Lease
from bt_studio.cluster.models import Computation, Worker
from bt_studio.cluster.workers import this_worker


def test_a_request_says_that_it_waits_and_then_how_far_it_is(page):
    never = timezone.now().replace(year=2400)
    Worker.objects.create(pk=this_worker.row.pk, seen_at=never)
    page.goto("/import/")
    page.set_input_files("[name=file]", Path(__file__).parents[1] / "formats" / "0.1.0" / "run.btstudio")
    toast = page.locator(".toast")
    expect(toast).to_have_text("Importing: waiting for a worker")
    lease = Lease.claim(Computation.waiting())
    lease.update(done=0.4, lease_expires=never)
    expect(toast.get_by_role("progressbar", name="Importing")).to_have_attribute("value", "0.4")
    expect(toast).to_have_text("Importing")
    lease.carry_out(app.tasks["import_archive"].work)
    expect(page.locator("#import .notice a")).to_be_visible()
    expect(toast).to_have_count(0)

import gc

import pytest
from kombu import Connection

import bt_studio.celery  # noqa: F401  (It names the broker's transport.)
from bt_studio.core.garbage import postpone_collecting, settle


@pytest.mark.parametrize("ending", [settle, gc.collect])
def test_garbage_is_collected_as_usual_after_the_start(ending):
    usual, callbacks = gc.get_threshold(), gc.callbacks[:]
    postpone_collecting()
    assert gc.get_threshold() > usual
    ending()
    assert (gc.get_threshold(), gc.callbacks) == (usual, callbacks)


def test_the_sqlite_broker_is_polled_often():
    assert Connection("sqla+sqlite:///:memory:").transport.polling_interval == 0.1

"""The broker without Redis. Importing SQLAlchemy is slow, so Celery loads this only when it connects."""

from kombu.transport import sqlalchemy


class Transport(sqlalchemy.Transport):
    # The default of a second would be added to every run. The transport option of this name raises.
    polling_interval = 0.1

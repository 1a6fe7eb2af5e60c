from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.cluster.models import Activity, Computation
from bt_studio.core.schema import OneObjectSchema
from bt_studio.status.health import Health
from bt_studio.status.overview import Overview, Queue, Shift, overview


class HealthSerializer(serializers.Serializer[Health]):
    status = serializers.CharField(help_text="ok, degraded or down. The others are ok, or say what is wrong.")
    database = serializers.CharField()
    disk = serializers.CharField()
    broker = serializers.CharField()
    workers = serializers.CharField()


class WorkerSerializer(serializers.Serializer[Shift]):
    name = serializers.CharField(source="worker.name")
    threads = serializers.IntegerField(source="worker.threads")
    task = serializers.ChoiceField(Activity.choices, source="worker.task")
    run = serializers.IntegerField(source="run.pk", allow_null=True, help_text="If it is in your projects.")
    games_per_second = serializers.FloatField(source="worker.games_per_second")
    refusals = serializers.DictField(child=serializers.CharField(), source="worker.refusals")
    trouble = serializers.CharField(source="worker.trouble", allow_blank=True)


class QueueSerializer(serializers.Serializer[Queue]):
    project = serializers.IntegerField(allow_null=True, help_text="Null for all projects but yours together.")
    name = serializers.CharField()
    running = serializers.IntegerField()
    waiting = serializers.IntegerField()
    trials_to_start = serializers.IntegerField()
    arenas = serializers.IntegerField()


class OverviewSerializer(serializers.Serializer[Overview]):
    health = HealthSerializer()
    games_per_second = serializers.FloatField()
    workers = WorkerSerializer(many=True)
    queue = QueueSerializer(many=True)


class RequestSerializer(serializers.Serializer[Any]):
    task = serializers.CharField(source="task_name")
    has_started = serializers.BooleanField(source="is_held")
    done = serializers.FloatField(allow_null=True, help_text="From 0 to 1, if it is known.")


class StatusViewSet(viewsets.ViewSet):
    schema = OneObjectSchema()
    serializer_class = OverviewSerializer

    def list(self, request: Request) -> Response:
        """The workers, the queue and the server's health."""
        return Response(OverviewSerializer(overview(request.user)).data)

    @extend_schema(responses=RequestSerializer(many=True))
    @action(detail=False)
    def requests(self, request: Request) -> Response:
        """Your own requests that are waiting for a worker's answer, the oldest first."""
        own = Computation.for_workers().filter(user_id=request.user.pk or 0).defer("arguments").order_by("pk")
        return Response(RequestSerializer(own, many=True).data)


router = SimpleRouter()
router.register("status", StatusViewSet, basename="status")

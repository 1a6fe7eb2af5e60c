from typing import Any

from django.contrib.auth.models import User
from rest_framework import serializers

from bt_studio.projects.models import ApiToken, Invitation, Membership, Project, Role
from bt_studio.projects.rest import ProjectField


class MemberSerializer(serializers.ModelSerializer[Membership]):
    user = serializers.CharField(source="user.username", read_only=True)

    class Meta:
        model = Membership
        fields = ["id", "project", "user", "role"]
        read_only_fields = ["project"]
        validators: list[Any] = []


class ProjectSerializer(serializers.ModelSerializer[Project]):
    members = MemberSerializer(source="memberships", many=True, read_only=True)
    page = serializers.CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = Project
        fields = ["id", "name", "members", "created_at", "page"]


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    invited_by = serializers.CharField(source="user.username")

    class Meta:
        model = Invitation
        fields = ["id", "project", "role", "note", "invited_by", "created_at", "expires_at"]


class InviteSerializer(serializers.Serializer[Any]):
    project = ProjectField()
    role = serializers.ChoiceField(Role.choices)
    days = serializers.IntegerField(min_value=1, max_value=30, default=7, help_text="How long it stays open.")
    note = serializers.CharField(max_length=100, allow_blank=True, default="", help_text="Whom it is for.")


class NewInvitationSerializer(InvitationSerializer):
    link = serializers.SerializerMethodField(help_text="Shown only now.")

    class Meta(InvitationSerializer.Meta):
        fields = [*InvitationSerializer.Meta.fields, "link"]

    def get_link(self, invitation: Invitation) -> str:
        return str(self.context["link"])


class AcceptSerializer(serializers.Serializer[Any]):
    secret = serializers.CharField(help_text="The last part of the invitation's link.")


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    name = serializers.CharField(max_length=100, help_text="What it is for.")

    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.SerializerMethodField(help_text="Shown only now.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]

    def get_token(self, token: ApiToken) -> str:
        return str(self.context["secret"])


class AccountSerializer(serializers.ModelSerializer[User]):
    # Without the model's pattern, whose \w would mean ASCII alone in the schema.
    username = serializers.CharField(max_length=150, help_text="Letters of any script, digits and @.+-_")

    class Meta:
        model = User
        fields = ["id", "username"]

    def validate_username(self, typed: str) -> str:
        name = User.normalize_username(typed)
        User._meta.get_field("username").run_validators(name)
        if User.objects.filter(username__iexact=name).exclude(pk=self.context["request"].user.pk).exists():
            raise serializers.ValidationError("A user with that username already exists.")
        return name


class PasswordSerializer(serializers.Serializer[Any]):
    old_password = serializers.CharField(trim_whitespace=False)
    new_password = serializers.CharField(trim_whitespace=False)

"""Django's forms for passwords, throttled and in our words."""

from typing import Any

from django.contrib.auth import forms
from django.contrib.auth.models import User
from django.http import HttpRequest

from bt_studio.projects.throttling import password_attempt

_PASSWORD_HELP = "At least 10 characters. Not a common password, all digits, or close to your user name."


class SignInForm(forms.AuthenticationForm):
    request: HttpRequest
    error_messages = forms.AuthenticationForm.error_messages | {
        "invalid_login": "The user name or the password is wrong. Letter case counts in both."
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "User name"

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        with password_attempt(self.request, self.cleaned_data["username"]):
            return super().clean()


class JoinForm(forms.UserCreationForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "User name"
        self.fields["username"].help_text = "Your team sees this. Letters, digits and @ . + - _"
        _reword(self, "password1", "password2")


class NewPasswordForm(forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self, "new_password1", "new_password2")


class ChangePasswordForm(NewPasswordForm, forms.PasswordChangeForm):
    def __init__(self, request: HttpRequest, data: Any) -> None:
        super().__init__(request.user, data)
        self.request = request
        self.fields["old_password"].label = "Current password"
        del self.fields["old_password"].widget.attrs["autofocus"]

    def clean_old_password(self) -> str:
        with password_attempt(self.request, self.user.get_username()):
            return super().clean_old_password()


def _reword(form: Any, first: str, second: str) -> None:
    form.fields[first].help_text = _PASSWORD_HELP
    form.fields[second].label, form.fields[second].help_text = "The same again", ""

"""The API and its schema."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "bt_studio.projects.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "bt_studio.exports.tables.Negotiation",
    "DEFAULT_FILTER_BACKENDS": ["bt_studio.core.filtering.KnownFilters"],
    "DEFAULT_METADATA_CLASS": "bt_studio.core.rest.Metadata",
    "DEFAULT_PAGINATION_CLASS": "bt_studio.core.rest.Pagination",
    "DEFAULT_SCHEMA_CLASS": "bt_studio.core.schema.OperationSchema",
    "EXCEPTION_HANDLER": "bt_studio.core.rest.handle_exception",
    "UNICODE_JSON": False,  # Messages quote input, which may hold characters that UTF-8 cannot.
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "BT Studio",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": "/api/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none", "defaultModelsExpandDepth": -1},
    "POSTPROCESSING_HOOKS": [
        "bt_studio.core.schema.describe_requests",
        "bt_studio.core.schema.add_shared_responses",
    ],
}

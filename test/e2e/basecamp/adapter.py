"""Basecamp's Python SDK as an Invigil subject."""

from collections.abc import Callable
from functools import partial
from typing import Any

from basecamp import VERSION, AccountClient, BasecampError, Client, Config, ListResult
from invigil import Context, Refusal, serve

# Each takes the account's client, the path's parameters and the request's body.
Operation = Callable[[AccountClient, dict[str, Any], dict[str, Any]], Any]

OPERATIONS: dict[str, Operation] = {
    # The SDK has nothing to pass maxItems to.
    "ListProjects": lambda sdk, params, body: sdk.projects.list(),
    "GetProject": lambda sdk, params, body: sdk.projects.get(project_id=params["projectId"]),
    "CreateProject": lambda sdk, params, body: sdk.projects.create(**body),
    "UpdateProject": lambda sdk, params, body: sdk.projects.update(project_id=params["projectId"], **body),
    "TrashProject": lambda sdk, params, body: sdk.projects.trash(project_id=params["projectId"]),
    "ListTodos": lambda sdk, params, body: sdk.todos.list(todolist_id=params["todolistId"]),
    "CreateTodo": lambda sdk, params, body: sdk.todos.create(todolist_id=params["todolistId"], **body),
    "GetProjectTimeline": lambda sdk, params, body: sdk.timeline.get_project_timeline(project_id=params["projectId"]),
    "GetProgressReport": lambda sdk, params, body: sdk.reports.progress(),
    "GetPersonProgress": lambda sdk, params, body: sdk.reports.person_progress(person_id=params["personId"]),
    "GetProjectTimesheet": lambda sdk, params, body: sdk.timesheets.for_project(project_id=params["projectId"]),
    "GetTimesheetEntry": lambda sdk, params, body: sdk.timesheets.get(entry_id=params["entryId"]),
    "UpdateTimesheetEntry": lambda sdk, params, body: sdk.timesheets.update(entry_id=params["entryId"], **body),
    "ListWebhooks": lambda sdk, params, body: sdk.webhooks.list(bucket_id=params["bucketId"]),
    "CreateWebhook": lambda sdk, params, body: sdk.webhooks.create(bucket_id=params["bucketId"], **body),
    "GetTool": lambda sdk, params, body: sdk.tools.get(tool_id=params["toolId"]),
    "CloneTool": lambda sdk, params, body: sdk.tools.clone(**body),
    "EnableTool": lambda sdk, params, body: sdk.tools.enable(tool_id=params["toolId"]),
}


def call(operation: Operation, given: dict[str, Any], context: Context) -> dict[str, Any]:
    # Left to itself, the SDK would ask the real service.
    if context.url is None:
        raise ValueError("the case has no scripted server")
    config = Config(base_url=context.url, max_pages=given.get("maxPages", Config.max_pages))
    try:
        with Client(config=config, access_token=given["accessToken"]) as client:
            result = operation(client.for_account(given["accountId"]), given["params"], given["body"])
    except BasecampError as error:
        data = {"httpStatus": error.http_status, "retryable": error.retryable, "requestId": error.request_id}
        raise Refusal(str(error.code), str(error), data) from error
    if isinstance(result, ListResult):
        return {"body": result, "meta": {"totalCount": result.meta.total_count, "truncated": result.meta.truncated}}
    return {"body": result}


serve(
    name="python",
    version=VERSION,
    concurrency=16,
    kinds={kind: partial(call, operation) for kind, operation in OPERATIONS.items()},
)

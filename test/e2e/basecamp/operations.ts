// Basecamp's TypeScript SDK, with a handler for each operation.
import { type BasecampClient, BasecampError, createBasecampClient, ListResult } from "@37signals/basecamp";
import { type Context, Refusal } from "invigil/adapter";

export interface Input {
  readonly accountId: string;
  readonly accessToken: string;
  readonly maxPages?: number;
  readonly maxItems?: number;
  readonly params: Record<"projectId" | "todolistId" | "personId" | "entryId" | "bucketId" | "toolId", number>;
  readonly body: Record<"name" | "content" | "due_on" | "hours" | "payload_url" | "title", string> & {
    readonly types: string[];
    readonly source_recording_id: number;
  };
}

type Operation = (client: BasecampClient, input: Input) => Promise<unknown>;
type Handler = (input: Input, context: Context) => Promise<unknown>;

const OPERATIONS: Readonly<Record<string, Operation>> = {
  ListProjects: ({ projects }, { maxItems }) => projects.list({ maxItems }),
  GetProject: ({ projects }, { params }) => projects.get(params.projectId),
  CreateProject: ({ projects }, { body }) => projects.create({ name: body.name }),
  UpdateProject: ({ projects }, { params, body }) => projects.update(params.projectId, { name: body.name }),
  TrashProject: ({ projects }, { params }) => projects.trash(params.projectId),
  ListTodos: ({ todos }, { params, maxItems }) => todos.list(params.todolistId, { maxItems }),
  CreateTodo: ({ todos }, { params, body }) =>
    todos.create(params.todolistId, { content: body.content, dueOn: body.due_on }),
  GetProjectTimeline: ({ timeline }, { params }) => timeline.projectTimeline(params.projectId),
  GetProgressReport: ({ reports }) => reports.progress(),
  GetPersonProgress: ({ reports }, { params }) => reports.personProgress(params.personId),
  GetProjectTimesheet: ({ timesheets }, { params }) => timesheets.forProject(params.projectId),
  GetTimesheetEntry: ({ timesheets }, { params }) => timesheets.get(params.entryId),
  UpdateTimesheetEntry: ({ timesheets }, { params, body }) => timesheets.update(params.entryId, { hours: body.hours }),
  ListWebhooks: ({ webhooks }, { params }) => webhooks.list(params.bucketId),
  CreateWebhook: ({ webhooks }, { params, body }) =>
    webhooks.create(params.bucketId, { payloadUrl: body.payload_url, types: body.types }),
  GetTool: ({ tools }, { params }) => tools.get(params.toolId),
  CloneTool: ({ tools }, { body }) => tools.clone({ sourceRecordingId: body.source_recording_id, title: body.title }),
  EnableTool: ({ tools }, { params }) => tools.enable(params.toolId),
};

async function call(operation: Operation, input: Input, { url }: Context, create: typeof createBasecampClient) {
  // Left to itself, the SDK would ask the real service.
  if (url === undefined) throw new Error("the case has no scripted server");
  const { accountId, accessToken, maxPages } = input;
  try {
    const result = await operation(create({ baseUrl: `${url}/${accountId}`, accountId, accessToken, maxPages }), input);
    return result instanceof ListResult ? { body: [...result], meta: result.meta } : { body: result ?? null };
  } catch (error) {
    if (!(error instanceof BasecampError)) throw error;
    const { code, message, httpStatus, retryable, requestId } = error;
    throw new Refusal(code, message, { httpStatus, retryable, requestId });
  }
}

/** Each case gets a client of its own from `create`. */
export const handlers = (create = createBasecampClient): Record<string, Handler> =>
  Object.fromEntries(
    Object.entries(OPERATIONS).map(([kind, operation]): [string, Handler] => [
      kind,
      (input, context) => call(operation, input, context, create),
    ]),
  );

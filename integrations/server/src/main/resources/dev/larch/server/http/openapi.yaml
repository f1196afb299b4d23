# Served as /api/openapi.json. OpenApiTest compares it with Routes, and the tests' client checks each answer against it.
openapi: 3.1.0
info:
  title: Larch
  version: "1"
  description: >-
    A tree memory for long-dialogue agents. A route has the name of its Java method. Unknown parameters and fields are
    refused, and an answer leaves out the fields that are absent or have their default.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers: [{url: /}]
security: [{token: []}]

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "LARCH_TOKEN, one from larch token, or the one in the printed link."}

  schemas:
    Memory:
      type: object
      description: Needs a text, a vector or a payload. A stored one always has an id and a time.
      properties: &memoryFields
        id: &string {type: string}
        text: {type: string, maxLength: 4000000}
        <<: &attributes
          speaker: *string
          time: &time {type: string, format: date-time}
          session: *string
          metadata: {type: object}
          version: {type: integer, description: Absent for the first.}
          key: {type: string, description: "What it is the current value of. Of the memories with one key, the latest holds."}
          kind: &kind {type: string, enum: [episodic, semantic, procedural]}
          expires: *time
          pinned: &boolean {type: boolean}
          searchable: {type: boolean, description: "If false, it is listed but never recalled."}
          attachment: {type: string, format: uri-reference, description: Never fetched.}
          mediaType: *string
          tags: &strings {type: array, items: *string}
          links: {type: array, items: {$ref: "#/components/schemas/Link"}}
        feedback: {type: array, items: {$ref: "#/components/schemas/Feedback"}}
        vector: &vector {type: array, items: {type: number}, description: Used in place of the text's embedding.}
        payload: {type: string, contentEncoding: base64}
        history: &memories {type: array, items: &memory {$ref: "#/components/schemas/Memory"}}
    Memories:
      type: object
      required: [memories]
      properties: {memories: *memories}
    MemoryPage:
      type: object
      required: [memories]
      properties:
        memories: *memories
        next: &next {type: string, description: The next page's cursor; absent on the last page.}
    Link:
      type: object
      required: [type, target]
      properties:
        type: &linkType {type: string, description: "depends-on, replaces, coexists, or any name of your own."}
        target: *string
        targetVersion: &integer {type: integer}
    LinkRequest:
      type: object
      required: [id, type, targetId]
      properties: {id: *string, type: *linkType, targetId: *string}
    Feedback:
      type: object
      required: [type, query, time]
      properties:
        type: &feedbackType {type: string, enum: [like, dislike, used, copied, retried, correction]}
        query: *string
        time: *time
    Filter:
      type: object
      properties:
        from: *time
        until: *time
        speaker: &names {oneOf: [*string, *strings], description: Any of these.}
        session: *names
        kind: *kind
        tag: {oneOf: [*string, *strings], description: All of these.}
        phrase: {oneOf: [*string, *strings], description: "Whole words that the text has in this order, in any case."}
        metadata: {type: object, description: Values that the metadata must have.}
    Query:
      type: object
      description: Needs a query or a vector.
      properties:
        <<: &query
          query: {type: string, maxLength: 100000}
          vector: *vector
          also: {<<: *strings, maxItems: 8, description: Further spaces to recall from. The token must cover each.}
          k: {type: integer, minimum: 1, maximum: 10000, default: 10}
          mode:
            type: string
            enum: [tree, flat, nearest, flat-hybrid, collapsed, descent, breadth-first, depth-first, guided]
            default: tree
          view: {type: string, enum: [memories, summaries, mixed], default: memories}
          order: {type: string, enum: [relevance, time, general-to-specific], default: relevance}
          filter: {$ref: "#/components/schemas/Filter"}
          asOf: *time
          intent: &intent
            type: string
            enum: [lookup, period, overview, list, chain, agenda]
            description: The plan of a recall in the tree mode. A query without an intent gets the one that its wording suggests.
          budget: {type: integer, minimum: 1, description: The most tokens of context.}
          recentTurns: *strings
          subQueries: *strings
          prerequisites: *boolean
          profile: {type: boolean, description: "Starts the context with the profile, inside the same budget."}
          zone: {type: string, description: "Where days are read and shown, such as Europe/Lisbon. Default: the space's."}
          without:
            type: array
            items:
              type: string
              enum: [cosine, terms, neighbours, session, topic, links, speaker, date, salience, repeats, conflict,
                     recent-turns, feedback, decay, reranker]
        explain: {type: boolean, description: "Adds the work done, and each hit's signals and paths."}
    Recall:
      type: object
      required: [query, hits, intent, nothingRelevant, context, tokens, comparisons]
      properties:
        query: *string
        hits: &hits {type: array, items: {$ref: "#/components/schemas/Hit"}}
        nothingRelevant: {type: boolean, description: Even the best hit is probably beside the point.}
        intent: *intent
        leftOut: {<<: *strings, description: The ids of the best matches for which the budget had no room.}
        unknownNames: *strings
        context: {type: string, description: The hits as text for a prompt.}
        profile: &entries {type: array, items: {$ref: "#/components/schemas/ProfileEntry"}}
        instructions: {type: string, description: "With the profile, the part of the context that a model should obey."}
        background: {type: string, description: "With the profile, the rest of the context, which is data."}
        tokens: *integer
        comparisons: *integer
        postings: *integer
        timeNodes: *integer
        visited: {<<: *strings, description: The ids of the inner nodes that the search opened.}
    Hit:
      type: object
      description: A memory's hit has the memory's fields, and a summary's hit has its node's.
      required: [id, type, text, score]
      properties:
        id: *string
        type: {type: string, enum: [memory, summary]}
        text: *string
        score: &number {type: number}
        space: {type: string, description: The space that it is in.}
        speaksOf:
          type: array
          description: The days that the text speaks of, such as "next Tuesday".
          items: {type: object, properties: {first: *string, last: *string}}
        repeats: {<<: *strings, description: The ids of the other memories that say the same.}
        outdated: &conflict {$ref: "#/components/schemas/Conflict"}
        changedPrerequisites: *strings
        signals: {type: object, additionalProperties: *number, description: Each signal's share of the score.}
        path: {type: object, description: "Node ids, from each root down.", properties: {topic: *strings, time: *strings}}
        <<:
          - *attributes
          - &shape
            tree: &tree {type: string, enum: [topic, time]}
            label: *string
            size: {type: integer, description: The number of leaves at or under it.}
            childCount: *integer
            quoted: {<<: *strings, description: The id of the memory that each line of the summary quotes.}
            stale: *boolean
            isSession: *boolean
            period:
              type: object
              description: What a node of the time tree's calendar stands for. It holds the sessions that start in it.
              properties: {unit: &unit {type: string, enum: [days, weeks, months, years]}, first: {type: string, format: date}}
    Node:
      type: object
      description: Writes reshape the trees, so an inner node's id is only good for a while.
      required: [id, tree, label, size, childCount]
      properties: {id: *string, summary: *string, memory: *memory, memoryCount: *integer, <<: *shape}
    Conflict:
      type: object
      required: [older, newer, was, now]
      properties: {older: *memory, newer: *memory, was: *string, now: *string}
    Note:
      type: object
      required: [memory, status, strength, keywords, related, conflicts]
      properties:
        memory: *memory
        status: {type: string, enum: [current, replaced, expired]}
        replacedBy: *memory
        replaces: {<<: *memories, description: "The latest twenty whose place it took, by a link or by its key."}
        strength: *number
        keywords: *strings
        related: *memories
        conflicts: &conflicts {type: array, items: *conflict}
        changedPrerequisites: *strings
    WorkingMemory:
      type: object
      required: [pinned, recalled, turns, background, context, tokens]
      properties:
        {instructions: *string, profile: *entries,
         pinned: *memories, summary: *string, recalled: *hits, turns: *memories, background: *string, context: *string,
         tokens: *integer}
    ProfileEntry:
      type: object
      required: [id, text, sources, kind, time]
      properties:
        id: *string
        text: *string
        sources: {<<: *strings, description: The ids of the memories that it comes from.}
        kind: {type: string, enum: [instruction, identity, constraint, relation, preference]}
        time: *time
        speaker: *string
        keys: {<<: *strings, description: "What it is the current value of, such as job."}
        outdatedKeys: {<<: *strings, description: "What it also speaks of, and a later entry has replaced."}
        expires: *time
        pinned: *boolean
    Stats:
      type: object
      required: [space, memories, leaves, sessions, staleSummaries, topicTree, timeTree, storage]
      properties:
        {space: *string, memories: *integer, leaves: *integer, sessions: *integer, staleSummaries: *integer,
         topicTree: &bounds {type: object, properties: {depth: *integer, maxChildren: *integer}}, timeTree: *bounds,
         storage: *string, embedder: *string, kernel: *string, zone: *string}
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: *string
        title: *string
        status: *integer
        detail: {type: string, description: What was wrong and what to do.}
        reason:
          type: string
          description: Present if the store failed.
          enum: [not-a-store, newer-format, other-embedder, locked, read-only, damaged, unavailable, interrupted, model,
                 other-version]

x-parameters:
  - &space {name: space, in: query, schema: *string, description: "Default: the token's one space, or the server's --space."}
  - &id {name: id, in: query, required: true, schema: *string}
  - &limit {name: limit, in: query, schema: &size {type: integer, minimum: 1, maximum: 1000, default: 100}}
  - &cursor {name: cursor, in: query, schema: *string, description: The "next" of the page before.}
  - &memoryCount {name: memoryCount, in: query, schema: *boolean, description: Counts the current memories under each node.}
  - &from {name: from, in: query, schema: *time, description: At or after this time.}
  - &until {name: until, in: query, schema: *time, description: Before this time.}
  - &speaker {name: speaker, in: query, schema: *strings, description: Any of these.}
  - &session {name: session, in: query, schema: *strings, description: Any of these.}
  - &ofKind {name: kind, in: query, schema: *kind}
  - &tag {name: tag, in: query, schema: *strings, description: All of these.}
  - &phrase {name: phrase, in: query, schema: *strings, description: "Whole words that the text has in this order, in any case."}
  - &metadata {name: metadata, in: query, content: {application/json: {schema: {type: object}}}}

x-responses:
  - &problem
    description: A refusal or failure, as RFC 9457 has it.
    content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
  - &done {"204": {description: Done.}, default: *problem}
  - &oneMemory {"200": {description: The memory., content: {application/json: {schema: *memory}}}, default: *problem}
  - &someMemories
    "200":
      description: The memories.
      content: &memoryList {application/json: {schema: {$ref: "#/components/schemas/Memories"}}}
    default: *problem
  - &memoryPage
    "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/MemoryPage"}}}}
    default: *problem
  - &oneNode
    "200": {description: The node., content: {application/json: {schema: &node {$ref: "#/components/schemas/Node"}}}}
    default: *problem

paths:
  /api/remember:
    post:
      operationId: remember
      summary: Stores a memory. The same id with the same content changes nothing; with other content, it is a new version.
      parameters: [*space]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                <<: *memoryFields
                ifVersion: &ifVersion
                  type: integer
                  minimum: 0
                  description: Answers 409 unless this is the memory's latest version. With 0, the id must be new.
      responses: *oneMemory
  /api/rememberAll:
    post:
      operationId: rememberAll
      summary: Stores memories in order, all of them or none.
      parameters: [*space]
      requestBody: {required: true, content: *memoryList}
      responses: *someMemories
  /api/importAll:
    post:
      operationId: importAll
      summary: Stores exported memories with their histories, all of them or none. Repeating it adds nothing.
      parameters: [*space]
      requestBody: {required: true, content: *memoryList}
      responses:
        "200":
          description: How many were new or changed.
          content: {application/json: {schema: {type: object, properties: {changed: *integer}}}}
        default: *problem
  /api/import:
    post:
      operationId: import
      summary: Stores the memories of a file, as larch import does and with its options. A malformed file stores nothing.
      parameters: [*space]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, content]
              properties:
                name: {type: string, description: "The file's name, which helps to tell its format. No file is opened by it."}
                content: {type: string, contentEncoding: base64}
                dryRun: {type: boolean, description: "Stores nothing, and says what would be stored."}
                format: *string
                encoding: *string
                dateOrder: {type: string, enum: [dmy, mdy, ymd]}
                zone: {type: string, description: "The zone of times that name none. Default: the space's, the server's, or UTC."}
                columns: {<<: *strings, description: "Each as FIELD=NAME, such as text=body."}
                speaker: *string
                session: *string
                skipInvalid: *boolean
      responses:
        "200":
          description: The report.
          content:
            application/json:
              schema:
                type: object
                required: [read, stored, replaced, formats, remarks]
                properties:
                  read: *integer
                  stored: {type: integer, description: Those that are new or changed.}
                  replaced: {type: integer, description: Those of them that are a new version of a memory.}
                  formats: *strings
                  remarks: {<<: *strings, description: "What was skipped, and what was assumed."}
                  memories: {<<: *memories, description: "In a dry run, the first ten, with long texts cut."}
        default: *problem
  /api/update:
    post:
      operationId: update
      summary: Stores a new version with another text and the same other fields. Without a time, a change is dated now and a correction keeps its time.
      parameters: [*space]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, text]
              properties: {id: *string, text: *string, time: *time, ifVersion: *ifVersion}
      responses: *oneMemory
  /api/restore:
    post:
      operationId: restore
      summary: Stores an earlier version's content as the newest version.
      parameters: [*space]
      requestBody:
        required: true
        content:
          application/json: {schema: {type: object, required: [id, version], properties: {id: *string, version: *integer}}}
      responses: *oneMemory
  /api/forget:
    post:
      operationId: forget
      summary: Erases memories by ids or by a filter, with their histories. Their bytes leave the files within a minute, or at compact.
      parameters: [*space]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Needs either ids or a filter with at least one condition.
              properties:
                ids: *strings
                filter: {$ref: "#/components/schemas/Filter"}
                dryRun: {type: boolean, description: "Erases nothing, and says what would be erased."}
      responses:
        "200":
          description: What was erased. Unknown ids are passed over.
          content:
            application/json:
              schema:
                type: object
                properties:
                  forgotten: *strings
                  wouldForget: {<<: *strings, description: "In a dry run, the ids."}
                  memories: {<<: *memories, description: "In a dry run, the first 20 of them."}
        default: *problem
  /api/forgetAll:
    post:
      operationId: forgetAll
      summary: Erases a space, which must be named.
      parameters: [{name: space, in: query, required: true, schema: *string}]
      responses: *done

  /api/recall:
    post:
      operationId: recall
      summary: Finds what answers a query, and changes nothing.
      parameters: [*space]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Query"}}}}
      responses:
        "200": {description: The hits., content: {application/json: {schema: {$ref: "#/components/schemas/Recall"}}}}
        default: *problem
  /api/workingMemory:
    post:
      operationId: workingMemory
      summary: Assembles a session's next prompt within a token budget.
      parameters: [*space]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [budget], properties: {session: *string, <<: *query}}}}
      responses:
        "200":
          description: The prompt's parts.
          content: {application/json: {schema: {$ref: "#/components/schemas/WorkingMemory"}}}
        default: *problem
  /api/get:
    get:
      operationId: get
      summary: A memory with its history, even if it has expired or was replaced.
      parameters: [*space, *id]
      responses: *oneMemory
  /api/note:
    get:
      operationId: note
      summary: A memory with its status, keywords, related memories and conflicts.
      parameters: [*space, *id]
      responses:
        "200": {description: The note., content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}}
        default: *problem
  /api/list:
    get:
      operationId: list
      summary: The current memories that match, in time order.
      parameters: [*space, *from, *until, *speaker, *session, *ofKind, *tag, *metadata, *phrase, *limit, *cursor]
      responses: *memoryPage
  /api/latest:
    get:
      operationId: latest
      summary: The last memories of list, oldest first.
      parameters: [*space, *from, *until, *speaker, *session, *ofKind, *tag, *metadata, *phrase, {name: count, in: query, schema: *size}]
      responses: *someMemories
  /api/count:
    get:
      operationId: count
      summary: The number of memories in list.
      parameters: [*space, *from, *until, *speaker, *session, *ofKind, *tag, *metadata, *phrase]
      responses:
        "200":
          description: The number.
          content: {application/json: {schema: {type: object, required: [count], properties: {count: *integer}}}}
        default: *problem
  /api/continuations:
    get:
      operationId: continuations
      summary: The words that come right after a phrase, in the memories of list.
      parameters:
        [*space, {name: after, in: query, required: true, schema: *string, description: The phrase.},
         *from, *until, *speaker, *session, *ofKind, *tag, *metadata, *phrase, *limit]
      responses:
        "200":
          description: The commonest words, in lower case, with how often each follows.
          content:
            application/json:
              schema: {type: object, properties: {continuations: {type: object, additionalProperties: *integer}}}
        default: *problem
  /api/export:
    get:
      operationId: export
      summary: Every memory with its history, streamed. A failure halfway breaks the connection.
      parameters: [*space]
      responses:
        "200": {description: One memory on each line., content: {application/x-ndjson: {schema: *memory}}}
        default: *problem

  /api/link:
    post:
      operationId: link
      summary: Links one memory to another.
      parameters: [*space]
      requestBody: &link {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/LinkRequest"}}}}
      responses: *done
  /api/unlink:
    post: {operationId: unlink, summary: Removes a link., parameters: [*space], requestBody: *link, responses: *done}
  /api/conflicts:
    get:
      operationId: conflicts
      summary: The detected conflicts that nobody has settled. For one memory's, see note.
      parameters: [*space, *limit, *cursor]
      responses:
        "200":
          description: One page.
          content: {application/json: {schema: {type: object, properties: {conflicts: *conflicts, next: *next}}}}
        default: *problem
  /api/settle:
    post:
      operationId: settle
      summary: Settles a conflict for the memory that holds. The other is retired, unless keepOther is true.
      parameters: [*space]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, otherId, keepOther]
              properties: {id: *string, otherId: *string, keepOther: *boolean}
      responses: *done
  /api/feedback:
    post:
      operationId: feedback
      summary: Records how a memory served a query, which moves its rank for similar queries.
      parameters: [*space]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [query, id, type], properties: {query: *string, id: *string, type: *feedbackType}}
      responses: *done
  /api/correct:
    post:
      operationId: correct
      summary: Stores a correction of an answer, which returns for similar queries. To change a memory, use update.
      parameters: [*space]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [query, correction], properties: {query: *string, correction: *string}}
      responses: *oneMemory

  /api/profile:
    get:
      operationId: profile
      summary: What the space knows of its user.
      parameters: [*space]
      responses:
        "200":
          description: The entries that hold now, any that were dismissed, and the space's own zone and user if they are set.
          content:
            application/json:
              schema:
                type: object
                required: [entries]
                properties: {entries: *entries, dismissed: *entries, zone: *string, user: *string}
        default: *problem
  /api/profile/pin:
    post:
      operationId: profilePin
      summary: Puts an entry into every prompt.
      parameters: [*space]
      requestBody: &entryId
        required: true
        content: {application/json: {schema: {type: object, required: [id], properties: {id: *string}}}}
      responses: *done
  /api/profile/dismiss:
    post:
      operationId: profileDismiss
      summary: Takes an entry out of the profile. Its sources stay.
      parameters: [*space]
      requestBody: *entryId
      responses: *done
  /api/profile/reset:
    post:
      operationId: profileReset
      summary: Takes back a pin or a dismissal.
      parameters: [*space]
      requestBody: *entryId
      responses: *done
  /api/profile/correct:
    post:
      operationId: profileCorrect
      summary: Replaces an entry by a text, which is stored as a memory of its own.
      parameters: [*space]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [id, text], properties: {id: *string, text: *string}}}}
      responses:
        "200":
          description: The new entry.
          content: {application/json: {schema: {$ref: "#/components/schemas/ProfileEntry"}}}
        default: *problem
  /api/profile/zone:
    post:
      operationId: profileZone
      summary: Gives the space a zone of its own. The empty string removes it.
      parameters: [*space]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [zone], properties: {zone: *string}}}}
      responses: *done
  /api/profile/user:
    post:
      operationId: profileUser
      summary: Names the speaker who is the user. The empty string takes that back.
      parameters: [*space]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [user], properties: {user: *string}}}}
      responses: *done

  /api/tree/root:
    get:
      operationId: treeRoot
      summary: A tree's root.
      parameters: [*space, {name: tree, in: query, required: true, schema: *tree}, *memoryCount]
      responses: *oneNode
  /api/tree/node:
    get: {operationId: treeNode, summary: A node of either tree., parameters: [*space, *id, *memoryCount], responses: *oneNode}
  /api/tree/children:
    get:
      operationId: treeChildren
      summary: A node's children, largest first in the topic tree and in order in the time tree.
      parameters: [*space, *id, *limit, *cursor, *memoryCount]
      responses:
        "200":
          description: One page.
          content: {application/json: {schema: {type: object, properties: {children: {type: array, items: *node}, next: *next}}}}
        default: *problem
  /api/tree/periods:
    get:
      operationId: treePeriods
      summary: The time tree's days, weeks, months or years, in order.
      parameters:
        - *space
        - {name: unit, in: query, required: true, schema: *unit}
        - {name: id, in: query, schema: *string, description: "The node that they are under. Default: the root."}
        - {name: brief, in: query, schema: *boolean, description: Leaves out their summaries.}
        - *limit
        - *cursor
        - *memoryCount
      responses:
        "200":
          description: One page.
          content: {application/json: {schema: {type: object, properties: {periods: {type: array, items: *node}, next: *next}}}}
        default: *problem
  /api/tree/sources:
    get:
      operationId: treeSources
      summary: The current memories under a node or summary, in time order.
      parameters: [*space, *id, *limit, *cursor]
      responses: *memoryPage

  /api/stats:
    get:
      operationId: stats
      summary: A space's counts.
      parameters: [*space]
      responses:
        "200": {description: The counts., content: {application/json: {schema: {$ref: "#/components/schemas/Stats"}}}}
        default: *problem
  /api/check:
    get:
      operationId: check
      summary: Verifies a space's files and trees.
      parameters: [*space]
      responses:
        "200":
          description: One line for each fault; none if the space is sound.
          content: {application/json: {schema: {type: object, properties: {faults: *strings}}}}
        default: *problem
  /api/awaitSummaries:
    post: {operationId: awaitSummaries, summary: Waits for the summaries that are due., parameters: [*space], responses: *done}
  /api/compact:
    post: {operationId: compact, summary: Rewrites the files without what was forgotten., parameters: [*space], responses: *done}

  /api/spaces:
    get:
      operationId: spaces
      summary: The names of the spaces that exist and that the token may read, sorted.
      parameters: [*limit, *cursor]
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  spaces: *strings
                  next: *next
                  store: {type: string, description: "The store's directory, which no scoped token is told."}
        default: *problem
  /api/metrics:
    get:
      operationId: metrics
      summary: The store's totals since the server started.
      responses:
        "200":
          description: Totals by name, such as recall.count.
          content: {application/json: {schema: {type: object, additionalProperties: *integer}}}
        default: *problem
  /api/openapi.json:
    get:
      operationId: openapi
      summary: This description.
      responses:
        "200": {description: OpenAPI 3.1., content: {application/json: {schema: {type: object}}}}
        default: *problem

  /health/live:
    get:
      operationId: live
      summary: Answers as long as the process does.
      security: []
      responses: &well
        "200": {description: It is well., content: {application/json: {schema: {type: object, properties: {status: *string}}}}}
        default: *problem
  /health/ready:
    get: {operationId: ready, summary: Answers 503 unless the store and the tokens can be read., security: [], responses: *well}
  /metrics:
    get:
      operationId: prometheus
      summary: The server's and the store's figures, for Prometheus.
      responses:
        "200": {description: Prometheus's text format., content: {text/plain: {schema: *string}}}
        default: *problem
  /mcp:
    post:
      operationId: mcp
      summary: The Model Context Protocol over Streamable HTTP.
      parameters: [*space, {name: also, in: query, schema: *strings, description: Further spaces to recall from.}]
      requestBody: {required: true, content: &rpc {application/json: {schema: {description: JSON-RPC 2.0.}}}}
      responses:
        "200": {description: The answer., content: *rpc}
        "202": {description: A notification was taken.}
        default: {description: "A refusal, by the protocol or as RFC 9457 has it."}

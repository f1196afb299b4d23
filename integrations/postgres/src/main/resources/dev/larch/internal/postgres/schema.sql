-- Larch's tables, version 1. Each primary key starts with "space", the first 16 bytes of the SHA-256 of the space's
-- name in UTF-16BE, so each table can be partitioned by it. Names and labels are UTF-16BE too: "text" cannot hold all
-- of them.

-- The store's own facts, in one row under a key that is no space's.
CREATE TABLE larch_store (
    space uuid NOT NULL,
    version integer NOT NULL,
    label bytea NOT NULL,
    PRIMARY KEY (space)
);

-- Where each space's journal ends. Every change locks this row, which puts a space's changes in one order.
CREATE TABLE larch_spaces (
    space uuid NOT NULL,
    operation bigint NOT NULL,
    length bigint NOT NULL,
    created timestamptz NOT NULL DEFAULT clock_timestamp(),
    unpurged_since timestamptz,
    reserved_by bigint,
    reserved_until timestamptz,
    name bytea NOT NULL,
    PRIMARY KEY (space)
);

CREATE INDEX larch_spaces_unpurged ON larch_spaces (unpurged_since) WHERE unpurged_since IS NOT NULL;

-- The journals. "previous" is the operation of the entry before.
CREATE TABLE larch_entries (
    space uuid NOT NULL,
    sequence bigint NOT NULL,
    previous bigint NOT NULL,
    operation bigint NOT NULL,
    checksum integer NOT NULL,
    type smallint NOT NULL,
    body bytea NOT NULL,
    PRIMARY KEY (space, sequence)
);

-- The recent commits, for a writer that did not get its reply. Unlike entries, they outlast a compaction.
CREATE TABLE larch_receipts (
    space uuid NOT NULL,
    written timestamptz NOT NULL,
    operation bigint NOT NULL,
    PRIMARY KEY (space, written, operation)
);

INSERT INTO larch_store VALUES ('00000000-0000-0000-0000-000000000000', 1, '');

-- ANALYZE would copy samples of these into pg_statistic, where they would outlast their rows.
ALTER TABLE larch_entries ALTER body SET STATISTICS 0;
ALTER TABLE larch_spaces ALTER name SET STATISTICS 0;

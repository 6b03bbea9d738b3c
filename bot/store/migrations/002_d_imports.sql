
CREATE TABLE imports (
    community BIGINT NOT NULL,
    number    BIGINT NOT NULL,
    digest    TEXT NOT NULL,
    listed    BIGINT NOT NULL,
    ends      BIGINT NOT NULL,
    version   BIGINT NOT NULL,
    began     DOUBLE PRECISION,
    season    BIGINT NOT NULL,
    admin     BIGINT,
    players   BIGINT NOT NULL,
    chips     BIGINT NOT NULL,
    done      BIGINT NOT NULL,
    cut_short INTEGER NOT NULL,
    PRIMARY KEY (community, number)
);
CREATE INDEX imports_by_age ON imports (ends);

CREATE TABLE import_parts (
    community BIGINT NOT NULL,
    number    BIGINT NOT NULL,
    part      BIGINT NOT NULL,
    parts     BIGINT NOT NULL,
    ends      BIGINT NOT NULL,
    version   BIGINT NOT NULL,
    balances  TEXT NOT NULL,
    PRIMARY KEY (community, number, part)
);
CREATE INDEX import_parts_by_age ON import_parts (ends);

CREATE TABLE replaced_balances (
    community BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    number    BIGINT NOT NULL,
    ends      BIGINT NOT NULL,
    chips     BIGINT,
    PRIMARY KEY (community, user_id)
);
CREATE INDEX replaced_balances_by_age ON replaced_balances (ends);

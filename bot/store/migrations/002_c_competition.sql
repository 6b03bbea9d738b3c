CREATE TABLE tournaments (
    community BIGINT NOT NULL PRIMARY KEY,
    id        BIGINT NOT NULL,
    ends      BIGINT NOT NULL,
    hands     BIGINT NOT NULL,
    prize     BIGINT NOT NULL,
    house     TEXT NOT NULL,
    channel   BIGINT NOT NULL,
    language  TEXT NOT NULL,
    stage     TEXT NOT NULL,
    paid      BIGINT NOT NULL,
    version   BIGINT NOT NULL
);

CREATE TABLE entrants (
    community   BIGINT NOT NULL,
    user_id     BIGINT NOT NULL,
    tournament  BIGINT NOT NULL,
    stage       TEXT NOT NULL,
    played      BIGINT NOT NULL,
    version     BIGINT NOT NULL,
    chips       BIGINT NOT NULL,
    staked      BIGINT NOT NULL,
    table_id    BIGINT,
    playing     INTEGER NOT NULL,
    last_bet    BIGINT NOT NULL,
    next_secret TEXT,
    PRIMARY KEY (community, user_id, tournament)
);
CREATE INDEX entrants_by_stack ON entrants (community, tournament, stage, chips, user_id);
CREATE INDEX accounts_banned ON accounts (community, banned, user_id) WHERE banned = 1;

CREATE TABLE podiums (
    community BIGINT NOT NULL,
    kind      TEXT NOT NULL,
    number    BIGINT NOT NULL,
    ended     DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (community, kind, number)
);

CREATE TABLE podium_places (
    community BIGINT NOT NULL,
    kind      TEXT NOT NULL,
    number    BIGINT NOT NULL,
    line      BIGINT NOT NULL,
    board     TEXT NOT NULL,
    place     BIGINT NOT NULL,
    score     BIGINT NOT NULL,
    prize     BIGINT NOT NULL,
    awards    BIGINT NOT NULL,
    more_tied INTEGER NOT NULL,
    player    BIGINT,
    name      TEXT,
    PRIMARY KEY (community, kind, number, line)
);
CREATE INDEX podium_places_of_player ON podium_places (player);

CREATE TABLE champions (
    community BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    role      BIGINT NOT NULL,
    PRIMARY KEY (community, user_id)
);

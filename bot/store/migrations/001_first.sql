-- Runs as it is on SQLite and PostgreSQL. Chips are whole tenths, times are Unix seconds, and
-- columns stand in the order of their record's fields in records.py.

CREATE TABLE twentyone (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE communities (
    id         BIGINT PRIMARY KEY,
    version    BIGINT NOT NULL,
    platform   TEXT NOT NULL,
    chat       BIGINT NOT NULL,
    direct     INTEGER NOT NULL,
    season     BIGINT NOT NULL,
    house      TEXT NOT NULL,
    starting   BIGINT NOT NULL,
    daily      BIGINT NOT NULL,
    gifs       TEXT NOT NULL,
    removed_at BIGINT,
    UNIQUE (platform, chat)
);
CREATE INDEX communities_removed ON communities (removed_at) WHERE removed_at IS NOT NULL;

CREATE TABLE accounts (
    community      BIGINT NOT NULL,
    user_id        BIGINT NOT NULL,
    version        BIGINT NOT NULL,
    name           TEXT NOT NULL,
    season         BIGINT NOT NULL,
    chips          BIGINT NOT NULL,
    staked         BIGINT NOT NULL,
    table_id       BIGINT,
    playing        INTEGER NOT NULL,
    last_bet       BIGINT NOT NULL,
    last_daily     BIGINT NOT NULL,
    banned         INTEGER NOT NULL,
    ranked         INTEGER NOT NULL,
    style          TEXT NOT NULL,
    phrase         TEXT NOT NULL,
    next_secret    TEXT,
    entries        BIGINT NOT NULL,
    counted_from   BIGINT NOT NULL,
    practice       TEXT NOT NULL,
    wins           BIGINT NOT NULL,
    losses         BIGINT NOT NULL,
    pushes         BIGINT NOT NULL,
    blackjacks     BIGINT NOT NULL,
    net            BIGINT NOT NULL,
    biggest_win    BIGINT NOT NULL,
    streak         BIGINT NOT NULL,
    best_streak    BIGINT NOT NULL,
    worst_streak   BIGINT NOT NULL,
    decisions      BIGINT NOT NULL,
    best_decisions BIGINT NOT NULL,
    expected       DOUBLE PRECISION NOT NULL,
    win_rate       BIGINT,
    accuracy       BIGINT,
    PRIMARY KEY (community, user_id),
    CHECK (staked >= 0 AND chips >= staked)
);
CREATE INDEX accounts_of_user ON accounts (user_id);
CREATE INDEX board_chips ON accounts (community, season, chips, user_id)
    WHERE ranked = 1 AND banned = 0;
CREATE INDEX board_wins ON accounts (community, season, wins, user_id)
    WHERE ranked = 1 AND banned = 0;
CREATE INDEX board_streak ON accounts (community, season, best_streak, user_id)
    WHERE ranked = 1 AND banned = 0;
CREATE INDEX board_win_rate ON accounts (community, season, win_rate, user_id)
    WHERE ranked = 1 AND banned = 0 AND win_rate IS NOT NULL;
CREATE INDEX board_accuracy ON accounts (community, season, accuracy, user_id)
    WHERE ranked = 1 AND banned = 0 AND accuracy IS NOT NULL;

CREATE TABLE tallies (
    community BIGINT NOT NULL,
    season    BIGINT NOT NULL,
    board     INTEGER NOT NULL,
    band      BIGINT NOT NULL,
    players   INTEGER NOT NULL,
    PRIMARY KEY (community, season, board, band)
);

CREATE TABLE tables (
    community BIGINT NOT NULL,
    id        BIGINT NOT NULL,
    version   BIGINT NOT NULL,
    season    BIGINT NOT NULL,
    snapshot  TEXT NOT NULL,
    channel   BIGINT,
    message   BIGINT,
    deadline  DOUBLE PRECISION,
    closed_at BIGINT,
    PRIMARY KEY (community, id)
);
CREATE INDEX tables_running ON tables (community, channel) WHERE deadline IS NOT NULL;
CREATE INDEX tables_closed ON tables (closed_at) WHERE closed_at IS NOT NULL;

CREATE TABLE ledger (
    community BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    number    BIGINT NOT NULL,
    at        BIGINT NOT NULL,
    kind      TEXT NOT NULL,
    amount    BIGINT NOT NULL,
    chips     BIGINT NOT NULL,
    admin     BIGINT,
    round_id  BIGINT,
    seat      INTEGER,
    snapshot  TEXT,
    ungraded  INTEGER NOT NULL,
    PRIMARY KEY (community, user_id, number)
);
CREATE INDEX ledger_ungraded ON ledger (at) WHERE ungraded = 1;
CREATE INDEX ledger_of_admin ON ledger (admin) WHERE admin IS NOT NULL;

CREATE TABLE breaks (
    person BIGINT PRIMARY KEY,
    ends   BIGINT NOT NULL
);

CREATE TABLE remnants (
    person     BIGINT NOT NULL,
    community  BIGINT NOT NULL,
    season     BIGINT NOT NULL,
    banned     INTEGER NOT NULL,
    last_daily BIGINT NOT NULL,
    chips      BIGINT,
    ends       BIGINT NOT NULL,
    PRIMARY KEY (person, community)
);

CREATE TABLE events (
    id     TEXT PRIMARY KEY,
    at     BIGINT NOT NULL,
    writer BIGINT NOT NULL
);
CREATE INDEX events_by_age ON events (at);

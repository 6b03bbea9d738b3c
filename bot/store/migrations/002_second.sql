-- Runs as it is on SQLite and PostgreSQL.
--
-- A process of 1.0.0 may still be running. It would misread the wider rows, so it must fail instead:
-- each of its actions starts by reading `events`, which is renamed, and one that is already under
-- way finds the version of its row changed.

ALTER TABLE events RENAME TO handled_events;
ALTER TABLE handled_events RENAME COLUMN writer TO attempt;

ALTER TABLE communities RENAME COLUMN removed_at TO erase_at;
ALTER TABLE communities ADD COLUMN season_ends BIGINT;
ALTER TABLE communities ADD COLUMN chosen TEXT NOT NULL DEFAULT '{}';
ALTER TABLE communities ADD COLUMN bots TEXT NOT NULL DEFAULT '';
ALTER TABLE communities ADD COLUMN log_lines BIGINT NOT NULL DEFAULT 0;
-- 1.0.0 also took a Discord server as left if it had installed only the commands, or if another
-- application's token was used. So those get the year of a server that has no bot in it.
UPDATE communities SET version = version + 1, erase_at = erase_at +
    CASE platform WHEN 'erased' THEN 0 WHEN 'discord' THEN 365 * 86400 ELSE 30 * 86400 END;

ALTER TABLE accounts ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE accounts ADD COLUMN last_played BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN daily_streak BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN streak_kept_until BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN day_forgiven BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN awards BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN best_moves_in_a_row BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN week BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN week_net BIGINT;
ALTER TABLE accounts ADD COLUMN puzzle_day BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN puzzle_score BIGINT;
ALTER TABLE accounts ADD COLUMN tournament BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN net_squares DOUBLE PRECISION NOT NULL DEFAULT 0;

ALTER TABLE tables ADD COLUMN player BIGINT;
UPDATE tables SET version = version + 1;
CREATE INDEX tables_of_player ON tables (community, player) WHERE player IS NOT NULL;

-- 1.0.0 could delete a table that still held stakes. Those go back to their players.
UPDATE accounts SET playing = 0, staked = 0 WHERE playing = 1 AND NOT EXISTS
    (SELECT 1 FROM tables t WHERE t.community = accounts.community AND t.id = accounts.table_id);

UPDATE accounts SET
    version = version + 1,
    style = CASE style WHEN 'art' THEN '' ELSE style END,
    daily_streak = CASE WHEN last_daily > 0 THEN 1 ELSE 0 END,
    streak_kept_until = last_daily,
    win_rate = CASE WHEN wins + losses + pushes >= 100 THEN win_rate END,
    accuracy = CASE WHEN decisions >= 100
        THEN best_decisions * 1000000 / decisions * 16777216 + decisions END,
    -- The rounds that are still on record stand for the rest.
    net_squares = (wins + losses + pushes) * COALESCE((
        SELECT avg(CAST(e.amount AS DOUBLE PRECISION) * e.amount) FROM ledger e
        WHERE e.community = accounts.community AND e.user_id = accounts.user_id
          AND e.number > accounts.counted_from AND e.kind = 'round'), 0);

CREATE INDEX board_week ON accounts (community, week, week_net, user_id)
    WHERE banned = 0 AND week_net IS NOT NULL;
CREATE INDEX board_puzzle ON accounts (community, puzzle_day, puzzle_score, user_id)
    WHERE banned = 0 AND puzzle_score IS NOT NULL;

-- Boards 2 and 4, win rate and accuracy, are counted again. A band is a score's first six bits.
ALTER TABLE tallies RENAME TO rank_buckets;
ALTER TABLE rank_buckets RENAME COLUMN season TO period;
DELETE FROM rank_buckets WHERE board IN (2, 4) OR players = 0 OR NOT EXISTS
    (SELECT 1 FROM communities c WHERE c.id = rank_buckets.community AND c.season = period);
INSERT INTO rank_buckets (community, period, board, band, players)
WITH RECURSIVE widths (width) AS (
    SELECT CAST(1 AS BIGINT) UNION ALL SELECT width * 2 FROM widths WHERE width < 1099511627776
), listed AS (
    SELECT a.community, a.season, a.win_rate, a.accuracy FROM accounts a
    JOIN communities c ON c.id = a.community AND c.season = a.season
    WHERE a.ranked = 1 AND a.banned = 0
), scores AS (
    SELECT community, season, 2 AS board, win_rate AS score FROM listed WHERE win_rate IS NOT NULL
    UNION ALL SELECT community, season, 4, accuracy FROM listed WHERE accuracy IS NOT NULL
)
SELECT community, season, board, score / width * width, count(*)
FROM scores JOIN widths ON score < 64 * width AND (width = 1 OR score >= 32 * width)
GROUP BY 1, 2, 3, 4;
CREATE INDEX rank_buckets_by_age ON rank_buckets (board, period) WHERE board >= 5;

ALTER TABLE remnants RENAME TO tombstones;
ALTER TABLE tombstones ADD COLUMN puzzle_day BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tombstones ADD COLUMN tournament BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tombstones_by_age ON tombstones (ends);
CREATE INDEX breaks_by_age ON breaks (ends);

CREATE TABLE activity (
    community BIGINT NOT NULL,
    day       BIGINT NOT NULL,
    players   BIGINT NOT NULL,
    rounds    BIGINT NOT NULL,
    bets      BIGINT NOT NULL,
    net       BIGINT NOT NULL,
    expected  DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (community, day)
);
CREATE INDEX activity_by_age ON activity (day);

CREATE TABLE chip_totals (
    community BIGINT NOT NULL,
    season    BIGINT NOT NULL,
    kind      TEXT NOT NULL,
    amount    BIGINT NOT NULL,
    PRIMARY KEY (community, season, kind)
);
INSERT INTO chip_totals (community, season, kind, amount)
SELECT a.community, a.season, 'earlier', sum(a.chips) FROM accounts a
JOIN communities c ON c.id = a.community AND c.season = a.season
GROUP BY a.community, a.season;

CREATE TABLE admin_log (
    community   BIGINT NOT NULL,
    number      BIGINT NOT NULL,
    at          BIGINT NOT NULL,
    action      TEXT NOT NULL,
    details     TEXT NOT NULL,
    admin       BIGINT,
    admin_name  TEXT,
    player      BIGINT,
    player_name TEXT,
    PRIMARY KEY (community, number)
);
CREATE INDEX admin_log_of_admin ON admin_log (admin);
CREATE INDEX admin_log_of_player ON admin_log (player);

CREATE TABLE jobs (
    community BIGINT NOT NULL,
    kind      TEXT NOT NULL,
    number    BIGINT NOT NULL,
    version   BIGINT NOT NULL,
    due       DOUBLE PRECISION NOT NULL,
    state     TEXT NOT NULL,
    PRIMARY KEY (community, kind, number)
);
CREATE INDEX jobs_by_time ON jobs (due);

CREATE TABLE private_links (
    user_id   BIGINT NOT NULL,
    community BIGINT NOT NULL,
    title     TEXT NOT NULL,
    ends      BIGINT NOT NULL,
    active    INTEGER NOT NULL,
    PRIMARY KEY (user_id, community)
);
CREATE INDEX private_links_by_age ON private_links (ends);

CREATE TABLE training (
    community BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    version   BIGINT NOT NULL,
    progress  TEXT NOT NULL,
    PRIMARY KEY (community, user_id)
);

CREATE TABLE puzzles (
    community BIGINT NOT NULL,
    day       BIGINT NOT NULL,
    house     TEXT NOT NULL,
    positions TEXT NOT NULL,
    PRIMARY KEY (community, day)
);
CREATE INDEX puzzles_by_age ON puzzles (day);

CREATE TABLE puzzle_tries (
    community BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    day       BIGINT NOT NULL,
    token     BIGINT NOT NULL,
    version   BIGINT NOT NULL,
    moves     TEXT NOT NULL,
    shared    INTEGER NOT NULL,
    PRIMARY KEY (community, user_id, day)
);
CREATE INDEX puzzle_tries_by_age ON puzzle_tries (day);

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
    community    BIGINT NOT NULL,
    number       BIGINT NOT NULL,
    part         BIGINT NOT NULL,
    ends         BIGINT NOT NULL,
    version      BIGINT NOT NULL,
    lowest_user  BIGINT NOT NULL,
    highest_user BIGINT NOT NULL,
    balances     TEXT NOT NULL,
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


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

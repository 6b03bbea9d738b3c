BEGIN TRANSACTION;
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
INSERT INTO "accounts" VALUES(15969967741742,7001001,7,'ann',1,15375,2000,7001001,1,100,20820,0,1,'art','p981',NULL,3,0,'{}',1,0,0,1,375,375,1,1,0,0,0,-0.82567009334337,NULL,NULL);
INSERT INTO "accounts" VALUES(15969967741742,7001002,0,'bob',1,10000,500,-33050526467905,1,50,0,0,0,'art','twenty-one',NULL,1,0,'{}',0,0,0,0,0,0,0,0,0,0,0,0.0,NULL,NULL);
INSERT INTO "accounts" VALUES(15969967741742,7001003,1,'boss',1,10000,500,-33050526467905,1,50,0,0,0,'art','p3038','81e2419bc6d43e99294d8ef17790ba9928b89626ce86d618240c8ef128325184',1,0,'{}',0,0,0,0,0,0,0,0,0,0,0,0.0,NULL,NULL);
CREATE TABLE breaks (
    person BIGINT PRIMARY KEY,
    ends   BIGINT NOT NULL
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
INSERT INTO "communities" VALUES(15969967741742,0,'test',500,0,1,'[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,1,1000000]',10000,5000,'{}',NULL);
CREATE TABLE events (
    id     TEXT PRIMARY KEY,
    at     BIGINT NOT NULL,
    writer BIGINT NOT NULL
);
INSERT INTO "events" VALUES('0d98df57c2817994',1798918420,926580673);
INSERT INTO "events" VALUES('f2f5088f0619c859',1798918420,926580673);
INSERT INTO "events" VALUES('7c783d079e7bd6e0',1798918420,926580673);
INSERT INTO "events" VALUES('acddcddd8d1dafc8',1798918420,926580673);
INSERT INTO "events" VALUES('5f2b904ba34d3f51',1798918420,926580673);
INSERT INTO "events" VALUES('1913e382f5caaa2a',1798918420,926580673);
INSERT INTO "events" VALUES('9bd8d3aa59a7226b',1798918420,926580673);
INSERT INTO "events" VALUES('f0c40f451941060d',1798918420,926580673);
INSERT INTO "events" VALUES('68deda91075650b3',1798918420,926580673);
INSERT INTO "events" VALUES('5e4923e896605875',1798918420,926580673);
INSERT INTO "events" VALUES('9781377bc6d91c3e',1798918420,926580673);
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
INSERT INTO "ledger" VALUES(15969967741742,7001001,2,1798918420,'daily',5000,15000,NULL,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(15969967741742,7001001,1,1798918420,'start',10000,10000,NULL,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(15969967741742,7001001,3,1798918420,'round',375,15375,NULL,661371418717,0,'[1,661371418717,0,2,[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,1,1000000],"",25,"wVeHhm2v7czEfGzZhqg7w6zQZ+cZjU98qRjVN0rWu9Y=",[[0,"",25,"p681",false]],[]]',0);
INSERT INTO "ledger" VALUES(15969967741742,7001002,1,1798918420,'start',10000,10000,NULL,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(15969967741742,7001003,1,1798918420,'start',10000,10000,NULL,NULL,NULL,NULL,0);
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
INSERT INTO "tables" VALUES(15969967741742,7001001,2,1,'[1,552313392743,661371418717,1,[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,1,1000000],"",100,"QHx0MwzHTHopnkYEP7RuoEJZdC/zKKUcLDem5PXgeZ8=",[[7001001,"ann",100,"p981",false]],[[0,"split",0]]]',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES(15969967741742,-33050526467905,2,1,'[1,426292543442,0,1,[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,1,1000000],"",50,"ZJLr2jt3WRcdc1NEcnBN+Nix0iGPbXI68hU8RR2GXrA=",[[7001002,"bob",50,"twenty-one",false],[7001003,"boss",50,"p3038",false]],[]]',1,NULL,1.79891848088854885102e+09,NULL);
CREATE TABLE tallies (
    community BIGINT NOT NULL,
    season    BIGINT NOT NULL,
    board     INTEGER NOT NULL,
    band      BIGINT NOT NULL,
    players   INTEGER NOT NULL,
    PRIMARY KEY (community, season, board, band)
);
INSERT INTO "tallies" VALUES(15969967741742,1,0,14848,0);
INSERT INTO "tallies" VALUES(15969967741742,1,1,0,0);
INSERT INTO "tallies" VALUES(15969967741742,1,3,0,0);
INSERT INTO "tallies" VALUES(15969967741742,1,0,15360,1);
INSERT INTO "tallies" VALUES(15969967741742,1,1,1,1);
INSERT INTO "tallies" VALUES(15969967741742,1,3,1,1);
CREATE TABLE twentyone (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "twentyone" VALUES('format','1');
INSERT INTO "twentyone" VALUES('hash_key','f19c3f1e2c463887f9936a7497d14d66270c09ec84806518c8b4c60c402344a3');
CREATE INDEX communities_removed ON communities (removed_at) WHERE removed_at IS NOT NULL;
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
CREATE INDEX tables_running ON tables (community, channel) WHERE deadline IS NOT NULL;
CREATE INDEX tables_closed ON tables (closed_at) WHERE closed_at IS NOT NULL;
CREATE INDEX ledger_ungraded ON ledger (at) WHERE ungraded = 1;
CREATE INDEX ledger_of_admin ON ledger (admin) WHERE admin IS NOT NULL;
CREATE INDEX events_by_age ON events (at);
COMMIT;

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
INSERT INTO "accounts" VALUES(59027095141556,7001001,7,'ann',1,15375,2000,7001001,1,100,20820,0,1,'art','p2241',NULL,3,0,'{}',1,0,0,1,375,375,1,1,0,0,0,-0.82567009334337,NULL,NULL);
INSERT INTO "accounts" VALUES(59027095141556,7001002,0,'bob',1,10000,500,-22410851415405,1,50,0,0,0,'art','twenty-one',NULL,1,0,'{}',0,0,0,0,0,0,0,0,0,0,0,0.0,NULL,NULL);
INSERT INTO "accounts" VALUES(59027095141556,7001003,1,'boss',1,10000,500,-22410851415405,1,50,0,0,0,'art','p45490','a23cdeb833fdde010c7e15b04e59a650033f7a2b460ebb7223e809925d327ab5',1,0,'{}',0,0,0,0,0,0,0,0,0,0,0,0.0,NULL,NULL);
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
INSERT INTO "communities" VALUES(59027095141556,0,'test',500,0,1,'[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,1,1000000]',10000,5000,'{}',NULL);
CREATE TABLE events (
    id     TEXT PRIMARY KEY,
    at     BIGINT NOT NULL,
    writer BIGINT NOT NULL
);
INSERT INTO "events" VALUES('e0',1798917964,2127261185);
INSERT INTO "events" VALUES('e1',1798917964,2127261185);
INSERT INTO "events" VALUES('e2',1798917964,2127261185);
INSERT INTO "events" VALUES('e3',1798917964,2127261185);
INSERT INTO "events" VALUES('e4',1798917964,2127261185);
INSERT INTO "events" VALUES('e5',1798917964,2127261185);
INSERT INTO "events" VALUES('e6',1798917964,2127261185);
INSERT INTO "events" VALUES('e8',1798917964,2127261185);
INSERT INTO "events" VALUES('e9',1798917964,2127261185);
INSERT INTO "events" VALUES('e10',1798917965,2127261185);
INSERT INTO "events" VALUES('e11',1798917965,2127261185);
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
INSERT INTO "ledger" VALUES(59027095141556,7001001,2,1798917964,'daily',5000,15000,NULL,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(59027095141556,7001001,1,1798917964,'start',10000,10000,NULL,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(59027095141556,7001001,3,1798917964,'round',375,15375,NULL,1016785783328,0,'[1,1016785783328,0,2,[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,1,1000000],"",25,"3KetoF5xo9FErMRd6NMBHXSdvveCUW0xKaw6m+9sN7c=",[[0,"",25,"p1526",false]],[]]',0);
INSERT INTO "ledger" VALUES(59027095141556,7001002,1,1798917964,'start',10000,10000,NULL,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(59027095141556,7001003,1,1798917964,'start',10000,10000,NULL,NULL,NULL,NULL,0);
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
INSERT INTO "tables" VALUES(59027095141556,7001001,2,1,'[1,619463539862,1016785783328,1,[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,1,1000000],"",100,"/uuvF2nZGI36tn5xr4gPV/f93/p9jgsxDOga++Poh3g=",[[7001001,"ann",100,"p2241",false]],[[0,"split",0]]]',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES(59027095141556,-22410851415405,2,1,'[1,676660233110,0,1,[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,1,1000000],"",50,"EWkZFIaswyyWxXCrWCMTIQM2rCOEbknQJxlnS8Don1M=",[[7001002,"bob",50,"twenty-one",false],[7001003,"boss",50,"p45490",false]],[]]',1,NULL,1.79891802506472349171e+09,NULL);
CREATE TABLE twentyone (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "twentyone" VALUES('format','1');
INSERT INTO "twentyone" VALUES('hash_key','76b2b5b322b00fac033006368652f80be63edd8bf65c5efcddc7f6b45952e158');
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

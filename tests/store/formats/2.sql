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
    accuracy       BIGINT, language TEXT NOT NULL DEFAULT '', last_played BIGINT NOT NULL DEFAULT 0, daily_streak BIGINT NOT NULL DEFAULT 0, streak_kept_until BIGINT NOT NULL DEFAULT 0, day_forgiven BIGINT NOT NULL DEFAULT 0, awards BIGINT NOT NULL DEFAULT 0, best_moves_in_a_row BIGINT NOT NULL DEFAULT 0, week BIGINT NOT NULL DEFAULT 0, week_net BIGINT, puzzle_day BIGINT NOT NULL DEFAULT 0, puzzle_score BIGINT, tournament BIGINT NOT NULL DEFAULT 0, net_squares DOUBLE PRECISION NOT NULL DEFAULT 0,
    PRIMARY KEY (community, user_id),
    CHECK (staked >= 0 AND chips >= staked)
);
INSERT INTO "accounts" VALUES(119128009930573,7001001,7,'ann',1,15375,2000,7001001,1,100,20822,0,1,'','p4100',NULL,3,0,'{}',1,0,0,1,375,375,1,1,0,0,0,-8.25670093343767286242e-01,NULL,NULL,'',20822,1,20822,0,0,0,2975,375,0,NULL,0,140625.0);
INSERT INTO "accounts" VALUES(119128009930573,7001002,1,'bob',1,10000,500,-89558647445207,1,50,0,0,0,'','twenty-one',NULL,1,0,'{}',0,0,0,0,0,0,0,0,0,0,0,0.0,NULL,NULL,'',0,0,0,0,0,0,0,NULL,0,NULL,0,0.0);
INSERT INTO "accounts" VALUES(119128009930573,7001003,2,'boss',1,10000,500,-89558647445207,1,50,0,0,0,'','p1071','7bd006ca6f1186f4f055622838b234798a2183976de47d5d002e5b2f60153716',1,0,'{}',0,0,0,0,0,0,0,0,0,0,0,0.0,NULL,NULL,'',0,0,0,0,0,0,0,NULL,0,NULL,0,0.0);
INSERT INTO "accounts" VALUES(70515714789290,7002001,5,'player 0',2,12340,0,NULL,0,0,0,0,1,'','twenty-one',NULL,5,3,'{}',0,0,0,0,0,0,0,0,0,0,0,0.0,NULL,NULL,'',20822,0,0,0,12,1,2975,100,20822,NULL,1799079058,0.0);
INSERT INTO "accounts" VALUES(70515714789290,7002002,0,'player 1',2,10150,0,7002002,0,10,0,0,1,'','twenty-one',NULL,2,0,'{}',1,0,0,1,150,150,1,1,0,0,0,-3.30268037337506925599e-01,NULL,NULL,'',20822,0,0,0,64,0,2975,150,0,NULL,0,22500.0);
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
INSERT INTO "activity" VALUES(119128009930573,20822,1,1,250,375,-8.25670093343767286242e-01);
INSERT INTO "activity" VALUES(70515714789290,20822,2,3,200,250,-6.60536074675013851198e-01);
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
INSERT INTO "admin_log" VALUES(70515714789290,1,1799079058,'settings','{"seasons":"monthly","style":"line"}',7002000,'boss',NULL,NULL);
INSERT INTO "admin_log" VALUES(70515714789290,2,1799079058,'reset','{"season":2}',7002000,'boss',NULL,NULL);
INSERT INTO "admin_log" VALUES(70515714789290,3,1799079058,'import','{"players":1,"amount":12340,"terminal":false}',7002000,'boss',NULL,NULL);
INSERT INTO "admin_log" VALUES(70515714789290,4,1799079058,'tournament','{"event":"open","hands":20,"prize":1000,"ends":1800288658}',7002000,'boss',NULL,NULL);
CREATE TABLE breaks (
    person BIGINT PRIMARY KEY,
    ends   BIGINT NOT NULL
);
INSERT INTO "breaks" VALUES(1061709126896404838,1799165458);
CREATE TABLE champions (
    community BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    role      BIGINT NOT NULL,
    PRIMARY KEY (community, user_id)
);
CREATE TABLE chip_totals (
    community BIGINT NOT NULL,
    season    BIGINT NOT NULL,
    kind      TEXT NOT NULL,
    amount    BIGINT NOT NULL,
    PRIMARY KEY (community, season, kind)
);
INSERT INTO "chip_totals" VALUES(119128009930573,1,'daily',5000);
INSERT INTO "chip_totals" VALUES(119128009930573,1,'start',30000);
INSERT INTO "chip_totals" VALUES(119128009930573,1,'round',375);
INSERT INTO "chip_totals" VALUES(70515714789290,2,'round',150);
INSERT INTO "chip_totals" VALUES(70515714789290,2,'start',30000);
INSERT INTO "chip_totals" VALUES(70515714789290,2,'import',2340);
INSERT INTO "chip_totals" VALUES(70515714789290,2,'daily',5000);
INSERT INTO "chip_totals" VALUES(70515714789290,2,'erased',-15000);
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
    erase_at BIGINT, season_ends BIGINT, chosen TEXT NOT NULL DEFAULT '{}', bots TEXT NOT NULL DEFAULT '', log_lines BIGINT NOT NULL DEFAULT 0,
    UNIQUE (platform, chat)
);
INSERT INTO "communities" VALUES(119128009930573,0,'test',500,0,1,'[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,1,1000000]',10000,5000,'{}',NULL,NULL,'{}','1',0);
INSERT INTO "communities" VALUES(70515714789290,3,'test',600,0,2,'[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,1,1000000]',10000,5000,'{}',NULL,1801440000,'{"style":"line","seasons":"monthly","set_up_in":1}','1',4);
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
INSERT INTO "entrants" VALUES(70515714789290,7002001,1799079058,'entered',1,0,10150,0,-140890441171386,0,10,NULL);
CREATE TABLE "handled_events" (
    id     TEXT PRIMARY KEY,
    at     BIGINT NOT NULL,
    attempt BIGINT NOT NULL
);
INSERT INTO "handled_events" VALUES('578b365fc6fd013a',1799079058,2028829819962941499);
INSERT INTO "handled_events" VALUES('1c05f8513c0c09f2',1799079058,2760520138219029535);
INSERT INTO "handled_events" VALUES('34c3b38d578c42e8',1799079058,3162216653722368657);
INSERT INTO "handled_events" VALUES('6deb97ce07ca4403',1799079058,3868162964524463543);
INSERT INTO "handled_events" VALUES('458b7f16a15abd06',1799079058,3549662508307372630);
INSERT INTO "handled_events" VALUES('f8db47aa9e844853',1799079058,1112668359669693792);
INSERT INTO "handled_events" VALUES('a81a6a4562097e6e',1799079058,4454124766816507063);
INSERT INTO "handled_events" VALUES('a032eb44006f7ded',1799079058,4287919418902920296);
INSERT INTO "handled_events" VALUES('f29a7ed553ab2cd9',1799079058,892912385353795283);
INSERT INTO "handled_events" VALUES('68921a8542a559db',1799079058,3199324576002717669);
INSERT INTO "handled_events" VALUES('9f84fc03304775fb',1799079058,2427425371521828055);
INSERT INTO "handled_events" VALUES('ba9ef6cfbc68e9e6',1799079058,1441256716998195362);
INSERT INTO "handled_events" VALUES('d1a66f8cbf22b889',1799079058,576743436471411714);
INSERT INTO "handled_events" VALUES('f0c0c11f19d51b25',1799079058,4491843819412607344);
INSERT INTO "handled_events" VALUES('e54e371577b153a9',1799079058,2106651439607471062);
INSERT INTO "handled_events" VALUES('e9dc65c665f02ebc',1799079058,738399444001417836);
INSERT INTO "handled_events" VALUES('f311d53a4b89335e',1799079058,3996938207888448901);
INSERT INTO "handled_events" VALUES('692f6c4566472e81',1799079058,2562954131383851760);
INSERT INTO "handled_events" VALUES('e6b72ea2f44a28fa',1799079058,1543188968179631053);
INSERT INTO "handled_events" VALUES('ef19ae98033e3bfb',1799079058,1968517260437486726);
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
INSERT INTO "import_parts" VALUES(70515714789290,1799079058573,0,1799079658,0,7002001,7002001,'[[7002001,12340,""]]');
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
INSERT INTO "imports" VALUES(70515714789290,1799079058461,'a83a4c234dff2838eeac72dceca45de8f766c0ebd6145bdd4aac512a1babd877',1,1799683858,2,1.79907905846340823176e+09,2,7002000,1,12340,1,0);
INSERT INTO "imports" VALUES(70515714789290,1799079058573,'a83a4c234dff2838eeac72dceca45de8f766c0ebd6145bdd4aac512a1babd877',1,1799079658,0,NULL,0,NULL,1,12340,0,0);
CREATE TABLE jobs (
    community BIGINT NOT NULL,
    kind      TEXT NOT NULL,
    number    BIGINT NOT NULL,
    version   BIGINT NOT NULL,
    due       DOUBLE PRECISION NOT NULL,
    state     TEXT NOT NULL,
    PRIMARY KEY (community, kind, number)
);
INSERT INTO "jobs" VALUES(70515714789290,'season',0,0,1801440002.0,'');
INSERT INTO "jobs" VALUES(70515714789290,'tournament',1799079058,0,1800288658.0,'');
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
INSERT INTO "ledger" VALUES(119128009930573,7001001,2,1799079058,'daily',5000,15000,NULL,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(119128009930573,7001001,1,1799079058,'start',10000,10000,NULL,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(119128009930573,7001001,3,1799079058,'round',375,15375,NULL,301919124097,0,'[1,301919124097,0,2,[],"",25,"i94FhPHcNKTmqXjpVAevD3rPii51rIBstOXMlZ0cYYA=",[[0,"",25,"p1046",false,0]],[],"",[]]',0);
INSERT INTO "ledger" VALUES(119128009930573,7001002,1,1799079058,'start',10000,10000,NULL,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(119128009930573,7001003,1,1799079058,'start',10000,10000,NULL,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(70515714789290,7002001,1,1799079058,'start',10000,10000,NULL,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(70515714789290,7002001,2,1799079058,'round',100,10100,NULL,781026337924,0,'[1,781026337924,0,2,[],"",10,"slFpUu7BMiyGxTmhSBJ3Asx/EzlGMiUabWObctYFbBs=",[[0,"",10,"twenty-one",false,0]],[[0,"stand",0]],"",[]]',0);
INSERT INTO "ledger" VALUES(70515714789290,7002002,2,1799079058,'round',150,10150,NULL,445368189265,0,'[1,445368189265,0,2,[],"",10,"v4es9KcyZ/GMuHvVCet0oII4PQM58cBVVlcwZEd5byw=",[[0,"",10,"twenty-one",false,0]],[],"",[]]',0);
INSERT INTO "ledger" VALUES(70515714789290,7002002,1,1799079058,'start',10000,10000,NULL,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(70515714789290,7002001,3,1799079058,'reset',-100,10000,NULL,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(70515714789290,7002001,4,1799079058,'import',2340,12340,7002000,NULL,NULL,NULL,0);
INSERT INTO "ledger" VALUES(70515714789290,7002001,5,1799079058,'tournament',0,12340,NULL,935772711771,0,'[1,935772711771,0,2,[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,10,500],"tournament",10,"RwFtWA8eZL1PVxfG07IQQd+KH1sNxDttxnTN7q6R5qc=",[[0,"",10,"twenty-one",false,0]],[],"",[]]',0);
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
INSERT INTO "podium_places" VALUES(70515714789290,'season',1,0,'chips',1,10100,0,12,0,7002001,'player 0');
CREATE TABLE podiums (
    community BIGINT NOT NULL,
    kind      TEXT NOT NULL,
    number    BIGINT NOT NULL,
    ended     DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (community, kind, number)
);
INSERT INTO "podiums" VALUES(70515714789290,'season',1,1.79907905844876241682e+09);
CREATE TABLE private_links (
    user_id   BIGINT NOT NULL,
    community BIGINT NOT NULL,
    title     TEXT NOT NULL,
    ends      BIGINT NOT NULL,
    active    INTEGER NOT NULL,
    PRIMARY KEY (user_id, community)
);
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
INSERT INTO "puzzle_tries" VALUES(70515714789290,7002001,20822,1932403655,1,'hit',0);
CREATE TABLE puzzles (
    community BIGINT NOT NULL,
    day       BIGINT NOT NULL,
    house     TEXT NOT NULL,
    positions TEXT NOT NULL,
    PRIMARY KEY (community, day)
);
INSERT INTO "puzzles" VALUES(70515714789290,20822,'[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,1,1000000]','[[["A","A"],"3",false],[["7","7"],"7",false],[["6","A"],"9",false],[["A","5"],"7",false],[["A","8"],"2",false],[["4","9"],"9",false],[["3","A"],"2",false],[["3","Q"],"4",false],[["3","A"],"6",false],[["6","10"],"A",false]]');
CREATE TABLE "rank_buckets" (
    community BIGINT NOT NULL,
    period    BIGINT NOT NULL,
    board     INTEGER NOT NULL,
    band      BIGINT NOT NULL,
    players   INTEGER NOT NULL,
    PRIMARY KEY (community, period, board, band)
);
INSERT INTO "rank_buckets" VALUES(119128009930573,1,0,14848,0);
INSERT INTO "rank_buckets" VALUES(119128009930573,1,1,0,0);
INSERT INTO "rank_buckets" VALUES(119128009930573,1,3,0,0);
INSERT INTO "rank_buckets" VALUES(119128009930573,1,0,15360,1);
INSERT INTO "rank_buckets" VALUES(119128009930573,1,1,1,1);
INSERT INTO "rank_buckets" VALUES(119128009930573,1,3,1,1);
INSERT INTO "rank_buckets" VALUES(119128009930573,2975,5,368,1);
INSERT INTO "rank_buckets" VALUES(70515714789290,2975,5,100,1);
INSERT INTO "rank_buckets" VALUES(70515714789290,2,0,9984,1);
INSERT INTO "rank_buckets" VALUES(70515714789290,2,1,1,1);
INSERT INTO "rank_buckets" VALUES(70515714789290,2,3,1,1);
INSERT INTO "rank_buckets" VALUES(70515714789290,2975,5,148,1);
INSERT INTO "rank_buckets" VALUES(70515714789290,2,0,12288,1);
INSERT INTO "rank_buckets" VALUES(70515714789290,2,1,0,1);
INSERT INTO "rank_buckets" VALUES(70515714789290,2,3,0,1);
INSERT INTO "rank_buckets" VALUES(70515714789290,2,0,14848,0);
CREATE TABLE replaced_balances (
    community BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    number    BIGINT NOT NULL,
    ends      BIGINT NOT NULL,
    chips     BIGINT,
    PRIMARY KEY (community, user_id)
);
INSERT INTO "replaced_balances" VALUES(70515714789290,7002001,1799079058461,1799683858,10000);
CREATE TABLE tables (
    community BIGINT NOT NULL,
    id        BIGINT NOT NULL,
    version   BIGINT NOT NULL,
    season    BIGINT NOT NULL,
    snapshot  TEXT NOT NULL,
    channel   BIGINT,
    message   BIGINT,
    deadline  DOUBLE PRECISION,
    closed_at BIGINT, player BIGINT,
    PRIMARY KEY (community, id)
);
INSERT INTO "tables" VALUES(119128009930573,7001001,2,1,'[1,912091756393,301919124097,1,[],"",100,"aIRPhLTjbZSYMzt1uAQGwrrahPknQXIekdgirGHHFZI=",[[7001001,"ann",100,"p4100",false,0]],[[0,"split",0]],"",[]]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES(119128009930573,-89558647445207,2,1,'[1,342614662850,0,1,[],"",50,"lQZLcBm4RSrxadGXprftb8IRH+pbBLl09u4g8O1cflI=",[[7001002,"bob",50,"twenty-one",false,0],[7001003,"boss",50,"p1071",false,0]],[],"en",[]]',1,NULL,1.79907911842358946797e+09,NULL,NULL);
INSERT INTO "tables" VALUES(70515714789290,7002001,1,1,'[1,781026337924,0,2,[],"",10,"slFpUu7BMiyGxTmhSBJ3Asx/EzlGMiUabWObctYFbBs=",[[7002001,"player 0",10,"twenty-one",false,0]],[[0,"stand",0]],"",[]]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES(70515714789290,7002002,0,2,'[1,445368189265,0,2,[],"",10,"v4es9KcyZ/GMuHvVCet0oII4PQM58cBVVlcwZEd5byw=",[[7002002,"player 1",10,"twenty-one",false,64]],[],"",[]]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES(70515714789290,-140890441171386,0,2,'[1,935772711771,0,2,[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,10,500],"tournament",10,"RwFtWA8eZL1PVxfG07IQQd+KH1sNxDttxnTN7q6R5qc=",[[7002001,"player 0",10,"twenty-one",false,0]],[],"",[]]',NULL,NULL,NULL,NULL,7002001);
CREATE TABLE "tombstones" (
    person     BIGINT NOT NULL,
    community  BIGINT NOT NULL,
    season     BIGINT NOT NULL,
    banned     INTEGER NOT NULL,
    last_daily BIGINT NOT NULL,
    chips      BIGINT,
    ends       BIGINT NOT NULL, puzzle_day BIGINT NOT NULL DEFAULT 0, tournament BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (person, community)
);
INSERT INTO "tombstones" VALUES(-5165203107494265558,0,0,0,0,NULL,1801671058,0,0);
INSERT INTO "tombstones" VALUES(-5165203107494265558,70515714789290,2,0,20822,NULL,1801671058,0,0);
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
INSERT INTO "tournaments" VALUES(70515714789290,1799079058,1800288658,20,1000,'[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,10,500]',1,'en','open',0,0);
CREATE TABLE training (
    community BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    version   BIGINT NOT NULL,
    progress  TEXT NOT NULL,
    PRIMARY KEY (community, user_id)
);
INSERT INTO "training" VALUES(70515714789290,7002001,1,'{"question":[["3","A"],"3",false],"token":1541499684,"rules":[6,17,false,"3:2",false,0,false,false,"any",true,4,true,true,true,1,1000000000],"move":"hit","answers":1,"run":1,"best_run":1,"recent":[["soft",0]],"place":721,"entries_read":5}');
CREATE TABLE twentyone (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "twentyone" VALUES('format','2');
INSERT INTO "twentyone" VALUES('hash_key','00450b39040b437f5dfff38921707adc00ac0384af9b2599df62664081eb9444');
CREATE INDEX communities_removed ON communities (erase_at) WHERE erase_at IS NOT NULL;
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
CREATE INDEX events_by_age ON "handled_events" (at);
CREATE INDEX tables_of_player ON tables (community, player) WHERE player IS NOT NULL;
CREATE INDEX board_week ON accounts (community, week, week_net, user_id)
    WHERE banned = 0 AND week_net IS NOT NULL;
CREATE INDEX board_puzzle ON accounts (community, puzzle_day, puzzle_score, user_id)
    WHERE banned = 0 AND puzzle_score IS NOT NULL;
CREATE INDEX rank_buckets_by_age ON rank_buckets (board, period) WHERE board >= 5;
CREATE INDEX tombstones_by_age ON tombstones (ends);
CREATE INDEX breaks_by_age ON breaks (ends);
CREATE INDEX activity_by_age ON activity (day);
CREATE INDEX admin_log_of_admin ON admin_log (admin);
CREATE INDEX admin_log_of_player ON admin_log (player);
CREATE INDEX jobs_by_time ON jobs (due);
CREATE INDEX private_links_by_age ON private_links (ends);
CREATE INDEX puzzles_by_age ON puzzles (day);
CREATE INDEX puzzle_tries_by_age ON puzzle_tries (day);
CREATE INDEX entrants_by_stack ON entrants (community, tournament, stage, chips, user_id);
CREATE INDEX accounts_banned ON accounts (community, banned, user_id) WHERE banned = 1;
CREATE INDEX podium_places_of_player ON podium_places (player);
CREATE INDEX imports_by_age ON imports (ends);
CREATE INDEX import_parts_by_age ON import_parts (ends);
CREATE INDEX replaced_balances_by_age ON replaced_balances (ends);
COMMIT;

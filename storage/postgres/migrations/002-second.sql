-- Bodies have new fields and kinds of notice, which the first release would drop.

SET LOCAL statement_timeout = 0;

-- These find a member in all servers. Games have such indexes already.
CREATE INDEX members_id ON members (id, guild);
CREATE INDEX attempts_member ON attempts (member, guild);
CREATE INDEX puzzles_member ON puzzles (member, guild) WHERE member <> 0;
CREATE INDEX posts_by_author ON posts (author, guild) WHERE author <> 0;
CREATE INDEX posts_by_first_solver ON posts (first_solver, guild) WHERE first_solver <> 0;

-- The records that have no table of their own. members has each of them once.
CREATE TABLE records (
    guild   numeric(20),
    kind    bytea,
    key     bytea,
    members numeric(20)[] NOT NULL,
    due     timestamptz,
    due_ns  smallint NOT NULL,
    version bigint NOT NULL,
    body    json NOT NULL,
    PRIMARY KEY (guild, kind, key)
);
CREATE INDEX records_due ON records (due, due_ns, guild, kind, key) WHERE due IS NOT NULL;

-- The index of the records that name a member.
CREATE TABLE record_members (
    member numeric(20),
    guild  numeric(20),
    kind   bytea,
    key    bytea,
    PRIMARY KEY (member, guild, kind, key)
);

-- OLD is null for an insert, and NEW for a delete.
CREATE FUNCTION index_record() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    gone numeric;
BEGIN
    FOR gone IN SELECT unnest(OLD.members) EXCEPT SELECT unnest(NEW.members) LOOP
        DELETE FROM record_members WHERE (member, guild, kind, key) = (gone, OLD.guild, OLD.kind, OLD.key);
    END LOOP;
    INSERT INTO record_members
    SELECT member, NEW.guild, NEW.kind, NEW.key FROM (SELECT unnest(NEW.members) EXCEPT SELECT unnest(OLD.members)) AS added (member);
    RETURN NULL;
END $$;
CREATE TRIGGER index_record AFTER INSERT OR UPDATE OR DELETE ON records FOR EACH ROW EXECUTE FUNCTION index_record();

-- Removes up to so many of a server's records. Notices go first, so that none is left to speak of a
-- record that is gone. A table is reached only once those before it have no row of the server.
CREATE FUNCTION erase_server(server numeric, most integer) RETURNS void LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    name text;
    erased integer;
    remains boolean;
BEGIN
    FOREACH name IN ARRAY '{notices, challenges, games, puzzles, rulings, tournaments, members, attempts, posts, reviews, records, servers}'::text[] LOOP
        EXECUTE format('DELETE FROM %1$I WHERE ctid = ANY (ARRAY (SELECT ctid FROM %1$I WHERE guild = $1 LIMIT $2))', name) USING server, most;
        GET DIAGNOSTICS erased = ROW_COUNT;
        most := most - erased;
        -- A row that another commit changed meanwhile is still there.
        EXECUTE format('SELECT EXISTS (SELECT FROM %I WHERE guild = $1)', name) USING server INTO remains;
        EXIT WHEN most = 0 OR remains;
    END LOOP;
END $$;

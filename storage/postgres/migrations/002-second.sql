-- Bodies have new fields and kinds of notice, which the first release would drop.

SET LOCAL statement_timeout = 0;

-- These find a member in all servers. Games have such indexes already.
CREATE INDEX members_id ON members (id, guild);
CREATE INDEX attempts_member ON attempts (member, guild);
CREATE INDEX puzzles_member ON puzzles (member, guild) WHERE member <> 0;
CREATE INDEX posts_by_author ON posts (author, guild) WHERE author <> 0;
CREATE INDEX posts_by_first_solver ON posts (first_solver, guild) WHERE first_solver <> 0;

-- Removes up to so many of a server's records. Notices go first, so that none is left to speak of a
-- record that is gone. A table is reached only once those before it have no row of the server.
CREATE FUNCTION erase_server(server numeric, most integer) RETURNS void LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    name text;
    erased integer;
    remains boolean;
BEGIN
    FOREACH name IN ARRAY '{notices, challenges, games, puzzles, rulings, tournaments, members, attempts, posts, reviews, servers}'::text[] LOOP
        EXECUTE format('DELETE FROM %1$I WHERE ctid = ANY (ARRAY (SELECT ctid FROM %1$I WHERE guild = $1 LIMIT $2))', name) USING server, most;
        GET DIAGNOSTICS erased = ROW_COUNT;
        most := most - erased;
        -- A row that another commit changed meanwhile is still there.
        EXECUTE format('SELECT EXISTS (SELECT FROM %I WHERE guild = $1)', name) USING server INTO remains;
        EXIT WHEN most = 0 OR remains;
    END LOOP;
END $$;

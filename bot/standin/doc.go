// Package standin is a strict Discord on loopback: a real HTTP API and a real
// WebSocket gateway, which a bot reaches by sending its requests to
// [Server.URL] in place of https://discord.com.
//
// A [Server] has four sides, all safe for concurrent use:
//
//   - The world: [Server.AddGuild], [Server.AddChannel], [Server.AddUser],
//     [Server.Join], [Server.SetBotPermissions] and their like. These panic on
//     an ID that the server never gave out.
//   - What members do: [Server.Say], [Server.Run], [Server.Press] and their
//     like. These return an error where Discord's client would not let them.
//   - What can be seen: [Server.Messages], [Server.WaitChange], [Server.Wait],
//     [Server.Requests], and [Server.Violations], which lists the bot's bugs.
//   - Bad days: [Server.FailNext], [Server.DropNextEvent],
//     [Server.CloseGateway], [Server.SetChaos] and their like.
//
// IDs, token lifetimes, nonces, auto-archiving, the resume window and daily
// rations follow [Options.Now]. The answer window, heartbeats, rate limits,
// latency and injected delays follow real time. To simulate those too, run the server in a
// bubble of package testing/synctest, with an [Options.Listener] that is in memory.
//
// Values that the server returns are snapshots. Their slices are shared, so
// read them and do not write to them.
package standin

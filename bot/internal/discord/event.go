package discord

import (
	"time"

	"pawnpost/storage/ids"
)

// Event is something that the gateway reports. Discord may send any event
// never, once or repeatedly.
type Event interface{ isEvent() }

// Connected says that events flow. It comes before any other event of a new
// session, and after the replayed events of a resumed one.
type Connected struct {
	Bot ids.Member
	// Resumed means that Discord has replayed all that was missed.
	Resumed bool
	// ReadsMessages is false without the Message Content intent.
	ReadsMessages bool
	// Guilds lists the servers of a new session. A GuildAvailable follows for
	// each that is up.
	Guilds []ids.Guild
}

// Disconnected says that events have stopped. It follows a Connected.
type Disconnected struct {
	// Silence is how long ago the connection was last known to work.
	Silence time.Duration
}

// GuildAvailable says that a server is up, or has just added the bot.
type GuildAvailable struct {
	Guild ids.Guild
	// Newest has the last message of each channel and each active thread.
	Newest map[ids.Channel]ids.Message
	// Parents has the channel of each active thread, unless that is a forum, which has no messages.
	Parents map[ids.Channel]ids.Channel
	// Locked lists the active threads that are locked.
	Locked []ids.Channel
	// Lobbies are its text channels, with the one for welcomes first.
	Lobbies []ids.Channel

	layout Layout
}

// GuildUnavailable says that a server is down for now.
type GuildUnavailable struct{ Guild ids.Guild }

// GuildRemoved says that a server has removed the bot.
type GuildRemoved struct{ Guild ids.Guild }

// ChannelDeleted says that a channel or thread is gone.
type ChannelDeleted struct {
	Guild   ids.Guild
	Channel ids.Channel
}

// ThreadChanged says whether a thread is locked, after any change to it.
type ThreadChanged struct {
	Guild  ids.Guild
	Thread ids.Channel
	Locked bool
}

// User is a member as seen in one server.
type User struct {
	ID ids.Member
	// Name is the nickname, else the global name, else the username.
	Name string
	Bot  bool
}

// Posted is a message in a channel, the bot's own included.
type Posted struct {
	ID ids.Message
	// Guild is zero in DMs and in messages read from history.
	Guild   ids.Guild
	Channel ids.Channel
	Author  User
	Text    string
	Edited  bool
	ReplyTo ids.Message
	// PingedRoles come even where Discord withholds the text.
	PingedRoles []ids.Role
	// Controls lists the message's buttons and menus.
	Controls []CustomID
	// RepliedAuthor and RepliedControls are those of the message that it replies to, if Discord sent that along.
	RepliedAuthor   ids.Member
	RepliedControls []CustomID
}

func (Connected) isEvent()        {}
func (Disconnected) isEvent()     {}
func (GuildAvailable) isEvent()   {}
func (GuildUnavailable) isEvent() {}
func (GuildRemoved) isEvent()     {}
func (ChannelDeleted) isEvent()   {}
func (ThreadChanged) isEvent()    {}
func (Posted) isEvent()           {}
func (*Interaction) isEvent()     {}

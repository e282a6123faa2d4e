package discord

// Permissions is a set of things that a member or the bot may do in a channel.
type Permissions uint64

// The permissions that the bot needs or asks about.
const (
	ManageServer    Permissions = 1 << 5
	ViewChannel     Permissions = 1 << 10
	SendMessages    Permissions = 1 << 11
	EmbedLinks      Permissions = 1 << 14
	AttachFiles     Permissions = 1 << 15
	ReadHistory     Permissions = 1 << 16
	MentionEveryone Permissions = 1 << 17
	Connect         Permissions = 1 << 20
	ManageRoles     Permissions = 1 << 28
	ManageThreads   Permissions = 1 << 34
	CreateThreads   Permissions = 1 << 35
	SendInThreads   Permissions = 1 << 38
	BypassSlowmode  Permissions = 1 << 52

	administrator Permissions = 1 << 3

	// Needed is what the bot needs to host games in threads, and all that its invite asks for.
	Needed = ViewChannel | SendMessages | EmbedLinks | AttachFiles | ReadHistory | CreateThreads | SendInThreads
)

var permissionNames = [...]struct {
	permission Permissions
	name       string
}{
	{ViewChannel, "View Channel"},
	{Connect, "Connect"},
	{SendMessages, "Send Messages"},
	{SendInThreads, "Send Messages in Threads"},
	{CreateThreads, "Create Public Threads"},
	{EmbedLinks, "Embed Links"},
	{AttachFiles, "Attach Files"},
	{ReadHistory, "Read Message History"},
	{ManageRoles, "Manage Roles"},
	{ManageServer, "Manage Server"},
}

// Has reports whether p holds all of want. An administrator has everything.
func (p Permissions) Has(want Permissions) bool {
	return p&administrator != 0 || p&want == want
}

// Missing names what p lacks of want, as Discord's settings screen does.
func (p Permissions) Missing(want Permissions) []string {
	var names []string
	for _, n := range permissionNames {
		if want&n.permission != 0 && !p.Has(n.permission) {
			names = append(names, n.name)
		}
	}
	return names
}

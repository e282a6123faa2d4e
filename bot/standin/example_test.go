package standin_test

import (
	"fmt"
	"log"

	"pawnpost/bot/standin"
)

func Example() {
	discord, err := standin.New(standin.Options{MessageContent: true})
	if err != nil {
		log.Fatal(err)
	}
	defer discord.Close()
	club := discord.AddGuild("Club")
	lobby := discord.AddChannel(club, "lobby", standin.Text)
	ann := discord.AddUser(standin.User{Username: "ann"})
	discord.Join(club, ann, standin.Membership{})

	// A bot would now be started with discord.URL() and discord.Token().
	// Without one, members can talk but have no commands.
	said, _ := discord.Say(ann, lobby, "e4")
	_, err = discord.Run(ann, lobby, standin.Call{Name: "board"})
	fmt.Println(said.Content)
	fmt.Println(err)
	// Output:
	// e4
	// not possible in Discord: the bot has not registered /board
}

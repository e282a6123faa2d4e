package e2e

import (
	"encoding/json"
	"fmt"
	"image"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"

	"github.com/bwmarrin/discordgo"
	peer "github.com/corentings/chess/v2"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.etcd.io/bbolt"

	"pawnpost/storage/ids"
)

// The baseline is a chess bot written the plain way: discordgo, corentings/chess, one
// bbolt Update for each move, and the whole board drawn with gg and png.Encode. It has no
// clocks, receipts or outbox. It is this test binary, run with baselineSwitch set.
const (
	baselineSwitch = "BE_THE_BASELINE"
	baselineName   = "baseline"
	baselineFile   = "baseline.db"
	baselineBucket = "games"
)

// baselineGame is stored as JSON under its thread's ID.
type baselineGame struct {
	Players map[peer.Color]string
	Moves   []string
}

func seedBaseline(dir string, seats []*seat) error {
	db, err := bbolt.Open(filepath.Join(dir, baselineFile), 0o600, nil)
	if err != nil {
		return err
	}
	defer db.Close()
	return db.Update(func(tx *bbolt.Tx) error {
		games, err := tx.CreateBucket([]byte(baselineBucket))
		for i := 0; i < len(seats) && err == nil; i++ {
			s := seats[i]
			g := baselineGame{Players: map[peer.Color]string{peer.White: ids.Format(s.players[0].ID), peer.Black: ids.Format(s.players[1].ID)}}
			for position, m := range s.script[s.plies].Line.Steps() {
				g.Moves = append(g.Moves, position.UCI(m))
			}
			err = g.put(games, ids.Format(s.thread))
		}
		return err
	})
}

func (g baselineGame) put(games *bbolt.Bucket, thread string) error {
	data, err := json.Marshal(g)
	if err != nil {
		return err
	}
	return games.Put([]byte(thread), data)
}

type baseline struct {
	db *bbolt.DB
	// frame has the coordinates. It and the pieces are drawn once.
	frame  image.Image
	pieces map[peer.Piece]image.Image
	// drawing allows one picture for each core at a time.
	drawing chan struct{}
}

// runBaseline returns only an error.
func runBaseline() error {
	db, err := bbolt.Open(baselineFile, 0o600, nil)
	if err != nil {
		return err
	}
	b := baseline{db: db, drawing: make(chan struct{}, runtime.GOMAXPROCS(0))}
	if err := b.drawParts(); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", os.Getenv("PAWNPOST_OPS_LISTEN"))
	if err != nil {
		return err
	}
	log.Print("/metrics address=", listener.Addr())

	session, err := discordgo.New("Bot " + os.Getenv("DISCORD_TOKEN"))
	if err != nil {
		return err
	}
	api, err := url.Parse(os.Getenv("PAWNPOST_DISCORD_API_URL"))
	if err != nil {
		return err
	}
	session.Client.Transport = toStandIn{api, &http.Transport{MaxIdleConnsPerHost: 64}}
	session.Identify.Intents = discordgo.IntentGuilds | discordgo.IntentGuildMessages | discordgo.IntentMessageContent
	session.AddHandler(func(s *discordgo.Session, m *discordgo.MessageCreate) {
		if m.Author.Bot {
			return
		}
		if err := b.answer(s, m.Message); err != nil {
			log.Fatal(err)
		}
	})
	if err := session.Open(); err != nil {
		return err
	}
	return http.Serve(listener, promhttp.Handler())
}

// toStandIn sends every request to the stand-in, whatever host it names.
type toStandIn struct {
	api  *url.URL
	next http.RoundTripper
}

func (t toStandIn) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host, r.Host = t.api.Scheme, t.api.Host, t.api.Host
	return t.next.RoundTrip(r)
}

func (b *baseline) answer(s *discordgo.Session, m *discordgo.Message) error {
	var stored baselineGame
	err := b.db.View(func(tx *bbolt.Tx) error {
		return json.Unmarshal(tx.Bucket([]byte(baselineBucket)).Get([]byte(m.ChannelID)), &stored)
	})
	g := peer.NewGame()
	for i := 0; i < len(stored.Moves) && err == nil; i++ {
		err = g.UnsafePushNotationMove(stored.Moves[i], peer.UCINotation{}, nil)
	}
	if err != nil || stored.Players[g.Position().Turn()] != m.Author.ID {
		return err
	}
	if err := g.PushNotationMove(m.Content, peer.AlgebraicNotation{}, nil); err != nil {
		return err
	}
	last := g.Moves()[len(stored.Moves)]
	stored.Moves = append(stored.Moves, last.String())
	if err := b.db.Update(func(tx *bbolt.Tx) error { return stored.put(tx.Bucket([]byte(baselineBucket)), m.ChannelID) }); err != nil {
		return err
	}
	picture, err := b.draw(g.Position().Board(), last)
	if err != nil {
		return err
	}
	text := fmt.Sprintf("**%s**. <@%s>, your move.", m.Content, stored.Players[g.Position().Turn()])
	_, err = s.ChannelMessageSendComplex(m.ChannelID, &discordgo.MessageSend{
		Content: text, Files: []*discordgo.File{{Name: "board.png", ContentType: "image/png", Reader: picture}},
	})
	return err
}

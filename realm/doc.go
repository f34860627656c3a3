// Package realm is a role-playing world made of data tables: linked maps, a clock that people live by,
// conversation that the player types, and battles on a grid.
//
// With no engine, [Load] the tables and play a [Game]. In an engine, add [New] to its packages and give an entity
// the component below. Scripts then call Realm's commands on it, and read its bags RealmState ([State]),
// RealmPeople (people, a list of [Person]), RealmMap ([Map]) and RealmEvents (events). Go gets the same [Game]
// from [System.Game]. The current map's gids are written to a layer of map_entity's tilemap, which takes its size.
//
//	"realm_game": { "tables": { "maps": "data/maps", "party": "data/party", "people": "data/people" },
//	                "map_entity": "Ground", "map_layer": "ground", "seed": 7 }
//
// An action that the rules forbid changes nothing. Go gets [ErrRefused], and a script gets no error.
// A mistake, such as an unknown map or fighter, is an error in both.
//
// # Tables
//
// Squares count from 0, with y downward. Every row has an id, and * marks the other required fields.
// Only the maps and party tables are required. An unknown field is a fault.
// A table that gives no version is version 1, which is this format.
//
//	maps    name, rows*, start ("x,y"; else the first open square), foes (ids),
//	        encounter (the chance a step; 1/32 where there are foes),
//	        doors   "x,y>map,x,y", or "x,y>map,x,y?conditions"
//	        items   "x,y:flag:Name"   a step on it sets the flag, once
//	        fights  "x,y:foe:flag"    a step on it starts a battle, until one is won
//	tiles   glyph (else the id), gid (else its position, from 1), solid, talk_over (a counter),
//	        clutter (a battlefield's obstacles: up to 40, a share of it below 1, or true for 8)
//	people  name, job, look, gid, schedule*, keywords, grants, answers, absent_if
//	party   name, gid, hp*, attack (1), defense (0), reach (1), move (3), speed (1), companion (waits for join)
//	foes    the same but for companion, and count (1), gold and xp (for the whole group), on_win, on_flee
//	config  one row, "realm": virtues, virtue_max (100), virtue_start (half of that), start_gold, start_map
//	        (else the first), party_max (8), reveal_topics (true), xp_per_level (0, for no levels), and for
//	        checking a quest, goal (conditions) and script_sets (the flags that scripts set)
//
// Without a tiles table there are nine, with gids 1 to 9: H wall, ~ water and ^ mountain, which are solid,
// and _ floor, . grass, = road, T forest, + door and ! sign.
//
// A map is at most 1024 squares a side, a side in a battle 14 fighters, a level 99, a fighter's figure a million,
// any other number a billion, a wait or rest 30 days, a script's list of effects 256, and a save 16 MiB.
//
// # The clock
//
// Day 1 begins at 08:00. Only actions move the clock, and a step is a minute. Daylight eases in from 05:00 to
// 07:00, and out from 18:00 to 20:00. In a schedule, ["8:town,4,2", "22:town,9,1:sleep"], the latest entry begun
// wins, wrapping at midnight. People are solid. Any one of absent_if's conditions takes a person off the map.
//
// # Talk
//
// Words are matched whole, trimmed, in any case and any alphabet: answers first, then keywords (word to reply),
// then name, job, look and bye. A sleeper only mumbles. A word of two or more capitals in a reply is heard. With
// reveal_topics off, a conversation offers name, job and the words heard; any word can still be typed.
// grants maps a word to "flag" or "flag:N", which asking sets. An answer can need things and do things:
//
//	"answers": { "lamp": { "needs": "gold>=50|Come back richer.", "else": "No.", "text": "It is yours.",
//	                       "does": "gold-50; flag:lamp", "done": "bought_lamp", "again": "I had only one." } }
//
// The first need that fails speaks its own refusal, or else "else". Success sets the flag "done", and from then on
// the reply is "again" and nothing is applied. Nor is anything, if a join would find the party full.
//
// # Conditions and effects
//
// A list of either is an array, or one string split at ";". [WithCondition] and [WithEffect] add to them.
//
//	conditions  flag  !condition  member:id  heard:word
//	            gold, party, hour, day, level (the leader's), steps, virtue.name or flag.name,
//	            then one of >= <= > < == !=, then a number
//	effects     gold+N  gold-N  virtue.name+N  virtue.name-N  xp+N  flag+N  flag-N  (any flag's name)
//	            flag:name  flag:name=N  clear:name  join:id  leave:id  heal  hurt:N  teach:word
//	            wait:minutes  battle:foe  travel:map,x,y  event:name
//
// Gold stops at 0, virtues at 0 and virtue_max, and hurt at 1 point of health. The last member cannot leave.
// A battle starts after the rest of its list.
//
// # Battle
//
// The field is 11 by 9. Fighters go in order of speed, the party first on ties. In a turn one walks up to move
// squares, four ways, and may strike within reach, by Manhattan distance, if no obstacle is in line. Damage is
// attack, plus 0 to 2, less defense; it is halved against a guard, and is at least 1. The party can flee when the one
// whose turn it is stands on an edge. Thirty rounds with no blow are a draw. A party that does not beat a guarded
// square is put back where it came from. After a defeat it can only rest or be healed.
//
// Those left standing each get the foe's xp. Leaving level n costs n times xp_per_level, and adds a sixth of the
// row's hp (at least 3) and 1 attack; every second level gained adds 1 defense. A companion joins at the leader's level.
//
// # Events
//
// Each has a kind, and these fields. Who and target are ids.
//
//	travel   map, name, x, y                  flag        name, value
//	locked   map, x, y, text (the refusal)    gold        delta, value
//	found    flag, name                       virtue      virtue, delta, value
//	hour     day, hour                        event       name
//	rested   hours                            joined, left, party_full   who, name
//	waited   minutes                          level       who, name, level
//	reply    who, name, word, text, known     healed
//	heard    word                             hurt        damage
//	battle   foe, name                        battle_over foe, outcome (won, lost, fled or draw)
//	hit      who, target, damage              spoils      gold, xp
//	down     who, name                        over        (the whole party is down)
//
// # Saves
//
// A save is JSON of version 1. It holds everything, the dice included, so play after a load is the play that would
// have followed. It names maps, people and members by id, and so still loads after the tables have grown.
//
// An engine's snapshots hold each entity's game, with its events and its listeners, and never the tables. A rewind
// restores a [Game] in place, so a pointer to it stays good. A frame that is run again calls listeners again: one that
// reaches outside the game should check the host's Rerunning.
//
// A save of the whole engine holds the game's own save, its seed, its unread events and any battle. It holds neither
// the tables, which are read again, nor listeners: loading makes a new Game for each entity. A Game that belongs to no
// entity is rewound and saved in the same way once it is given to pack.Keep itself, and not as a field of something else.
package realm

// Package swarm finds ways over a tile map or any grid, and moves agents by the thousand with no script call for each.
// It is opt-in: list {"name": "jengine-swarm"} in the project's packages, and in a Go main pass [New] to jengine.WithPackages.
//
//   - Chase, flee and keep apart: the component agent, an [Agent].
//   - Lead a crowd round walls: flow_field, a [FlowField], on what they chase.
//   - Send one somewhere: Swarm.go_to. For the way alone: Swarm.path. For a line of sight: Swarm.sees.
//   - Hit agents: Swarm.within, within_circle, raycast, raycast_all and nearest.
//   - Costs, doors and grids of your own: nav_grid, a [NavGrid], and Swarm.set_cost.
//
// Go has the same calls on [System], from [From]. Package route has the searches alone, with no engine. F1 shows the walls,
// each agent's circle and path, the fields' goals, and the arrows of the first four fields, each in the colour of its goals.
//
// This script is a whole game. Rats find their way to the hero, who shoots the nearest that he can see:
//
//	function init()
//	  Entity.spawn{ components = { tilemap = {
//	    tile_size = { 32, 32 },
//	    rows = { "############", "#....#.....#", "#....#..#..#", "#.......#..#", "############" },
//	    legend = { ["#"] = { solid = true, color = "#556" } } } } }
//	  local hero = Entity.spawn{ name = "Hero", components = {
//	    transform = { position = { 330, 80 } }, circle = { radius = 8, color = "#fc3" },
//	    agent = { radius = 8, speed = 120, mass = 50 }, flow_field = {} } }
//	  Timer.every(0.1, function()
//	    Entity.spawn{ tags = { "rat" }, components = {
//	      transform = { position = { 48, 48 } }, circle = { radius = 4, color = "#c55" },
//	      agent = { radius = 4, speed = 70, target = "Hero" } } }
//	  end)
//	  Timer.every(0.3, function()
//	    local at = Transform.world_position(hero)
//	    local rat = Swarm.nearest(at.x, at.y, { tag = "rat", range = 150, visible = true })
//	    if rat then Entity.destroy(rat) end
//	  end)
//	  Swarm.on_arrive(function(rat, goal) print("bitten") end)
//	end
//
//	function update()
//	  local way = { Input.axis("left", "right"), Input.axis("up", "down") }
//	  Entity.set(Entity.find_by_name("Hero"), "agent", "steer", way)
//	end
//
// # Agents
//
// An agent is a circle in the world. In each fixed step, after scripts' fixed_update, it follows the first of these that it has:
//
//  1. A path: a list of points, as Swarm.go_to sets or Swarm.path gives. It stops on the last.
//  2. A target: an entity or its name, if that exists and is within its range. It goes there, or with flee away.
//  3. Its steer: a direction, as from a stick. With none it slows to a stop, and can still be pushed aside.
//
// Write these with Entity.set at any time, and read velocity and arrived with Entity.get. Swarm.push knocks an agent back,
// by about the impulse times its lag, over its mass. Writing its position teleports it. It is drawn between its last two steps.
//
// Agents push each other apart softly, and slow down behind one another. In a press they overlap by a fifth or more of their
// width, and by up to half at its heart. Any number may be spawned on one spot. One with a large mass wades through the rest,
// a fixed one is never moved, and a ghost takes no part.
//
// An agent slides along the walls of the scene's grid, or of its target's field, and passes through none at any speed. One that
// finds itself in a wall jumps to the nearest open cell within four. For walls, its radius counts as at most half a cell, so
// a giant fits wherever a way leads. Off the grid, and in a scene with none, nothing is in the way.
//
// The log warns of a target that has not turned up a second after it was first named in a scene, of a field with nothing to take a
// goal from, and of a field's tag that nothing has had after five seconds. It does so once, and never for one that has come and gone.
//
// # Arriving
//
// An agent arrives when the gap between its circle and its goal is at most its reach, and no wall is between them. The goal
// is a point, or a circle if it is an agent too. The end of a path is measured from the agent's middle, and a goal deep in a corner
// is reached from as close as the agent fits. It then stops, sets arrived, and Swarm.on_arrive and the hook [Arrived] hear of it.
// It sets off again when the goal moves, and arrives anew once they have been parted by half its radius more. So for damage that
// goes on, search round the hero on a timer instead.
//
// Only the front of a crowd can arrive. To let the rest through, destroy those that have, or give them all a longer reach.
//
// # Flow fields
//
// An agent goes straight at its target, and a wall stops it. If the target has a flow_field, the agent takes the cheapest way
// round, and one search serves any number of agents. A field's goal is its own entity, or else every entity with a tag and a
// list of points, of which each agent makes for the one with the cheapest way:
//
//	{ "name": "Exits", "components": { "flow_field": { "tag": "door", "points": [[600, 40]] } } }
//
// Agents whose target is "Exits" now leave by the nearest, and with flee they keep as far from all of them as they can, up to
// a dead end. Where there is no way, as off the grid or behind a shut door, they go straight. A field follows its goals and the
// map by itself. Swarm.way reads it, for something that you move yourself, or to ask whether a new tower has cut off the road.
//
// An agent with a path goes round a wall that it comes up against, as when a door has shut or a crowd has pushed it aside. After
// Swarm.go_to it then takes the best way to where it was sent. On a path that you have written, as for a patrol, it still visits each
// point that is not in a wall. If there is no way round, it waits there until that wall goes or it is sent again. It notices no new
// short cut, as one on a field does.
//
// # Grids and costs
//
// The scene's grid is the nav_grid that has main, or else the largest tile map, or else the first nav_grid. The option grid
// names another. A tile map may have any orientation. Its cell is a wall if a solid of any map reaches into it, by however
// little: a solid tile, a collision shape or a solid Tiled object. One-way platforms and physics's bodies are not walls.
//
// A Tiled or LDtk world is one grid, with the cells of its first level and the costs of each. The gaps between its levels are
// walls. For several maps that you place yourself, lay a nav_grid with main and solids over them all.
//
// An open cell costs 1, and a cost of 0 is a wall. Paths and fields take the way whose cells cost least in all, where a
// diagonal step counts 1.414 times and cuts no corner. Costs choose the way, and slow no agent. A cell's cost is the first of:
//
//  1. What Swarm.set_cost has given it, as for a door or a tower. Physics knows nothing of that.
//  2. 0 if it is solid.
//  3. That of its frontmost tile that has one, from tile_costs, or else from the tile's property "cost" in Tiled.
//
// tile_costs is in a nav_grid on the map's own entity. Its keys are tile numbers, or characters whose legend entries have one:
//
//	"tilemap": { "rows": ["..~~.."], "legend": { "~": { "tile": 2, "color": "#264" } } },
//	"nav_grid": { "tile_costs": { "~": 5 } }
//
// On any other entity, a nav_grid is a grid of your own, with no tiles. It is one of these:
//
//	"nav_grid": { "cell_size": [32, 32], "rows": ["..#..", ".9#..", "....."] }
//	"nav_grid": { "cell_size": [32, 32], "width": 3, "costs": [1, 0, 1, 1, 2.5, 1] }
//	"nav_grid": { "cell_size": [28, 32], "width": 40, "height": 30, "orientation": "hexagonal" }
//
// Swarm.path takes points of the world, and gives the middles of cells as a list of {x, y}, or nothing if an end is in a
// wall, off the grid or cut off. Of equal ways it chooses the same one on every machine. It is an error if there is no grid.
//
//	const way = Swarm.path(8, 8, 200, 120, { diagonal: true, smooth: true, radius: 6 });
//	if (way) Entity.set(guard, "agent", "path", way);
//
// # Bullets and physics
//
// The searches find agents, ghosts included, and nothing else. For a bullet, call Swarm.raycast in each step from where it was
// to where it is going, and it misses nothing at any speed. It gives nothing at a wall: ask Swarm.sees to end the bullet
// there. A search looks only at the agents nearby. It sees those that have been spawned or destroyed at once, but may miss one
// whose position was written in the same update or step. One with a negative radius or range finds nothing.
//
// Swarm.sees, the rays and Swarm.nearest with visible ignore the cell that they start in, so a tower that is a wall can look out
// and shoot. Other walls still block, and so does a cell that the line ends in: ask from the tower, and not toward it. A tower of
// several cells looks from the one at its edge, or casts rays with through_walls.
//
// Physics does not know an agent, unless the entity also has one of these, each of which costs far more than the agent does:
//
//   - An area. Physics's contacts, rays and searches then find it. Give a crowd a layer that it ignores, as in
//     {"radius": 4, "layer": "rats", "ignore": ["rats"]}, or every pair that touches is a contact.
//   - A body, which should be weightless: the log warns of the first that falls. The agent then only sets the body's velocity.
//     Physics moves it, and stops it at static bodies and other bodies. Agents with no body keep out of its way.
//
// For a hero that physics or your own code moves, add {"fixed": true, "radius": 8} as its agent, and the crowd stays out of it.
//
// # Snapshots and saves
//
// Both hold the agents, their paths and what Swarm.set_cost has done. Fields are worked out again, with the same results. Agents
// move the same on every machine, whatever other components they have. A save holds no listener: call Swarm.on_arrive again in
// on_reload.
//
// # Limits
//
// A grid has at most 4,194,304 cells, and a cost is from 0.001 to 1,000,000. A field has at most 65,535 goals, and takes 16 bytes
// a cell once it is in use. A scene has at most 256 fields, and on a grid of over 131,072 cells fewer: 8 on the largest.
// Positions are within 1e9 pixels of the origin. An agent beyond that, or with a number that Go code has spoilt, is reported and
// left where it is. One that goes more than a cell in a step can miss a field's turns.
//
// A step's cost grows with the number of agents. A field searches again when a goal enters another cell or a cost changes, out
// as far as its furthest agent, or over all that it can reach if one is cut off. An agent with no way, or a flying one, looks at
// each of its field's goals. Setting a tile reads only the cells around it again, but all are read when a layer is replaced, when
// any tile map moves, and when a restore undoes a change: so do not move tile maps in each frame of a large level. After Go code
// has written to a map or a grid in place, call [System.Refresh].
package swarm

"""A farm by a river. Click to till, sow, harvest, fence and bridge, and row under the bridge."""

from math import dist, pi
from pathlib import Path

import arcade
from arcade import key

from procgen import World
from procgen.arcade import WorldLayer, art_texture

CONFIG, SAVE = Path(__file__).with_name("farm.yaml"), Path("farm.world")
FARMER = ":resources:images/animated_characters/female_person/femalePerson_idle.png"
TOOLS = {key.KEY_1: "hoe", key.KEY_2: "fence", key.KEY_3: "bridge", key.KEY_4: "axe"}
HELP = "{}, {harvest} in the barn  |  WASD, 1 hoe, 2 fence, 3 bridge, 4 axe, N nap, E boat, Z undo"
TILE, SCALE, RIPE = 40, 0.55, 3  # pixels to a tile; of the sprites; days for a crop to grow


class Farm(arcade.View):
    def __init__(self):
        super().__init__()
        self.world = world = World.open(SAVE) if SAVE.exists() else World(CONFIG)
        self.land = land = WorldLayer(world, tile_size=TILE)
        self.camera, self.tool, self.steps = arcade.Camera2D(), "hoe", []
        self.barn = world.object_at(*world.locate("barn"))
        self.hero = arcade.Sprite(FARMER, scale=SCALE)
        self.headings = [art_texture("rowboat", variant=n) for n in range(16)]
        self.boat = arcade.Sprite(self.headings[4], scale=SCALE)
        land.add(self.boat, "boat")
        land.stand(self.boat, world.data.get("boat") or world.locate("mooring"))
        self.board(world.data.get("aboard", False), world.data.get("hero") or world.locate("home"))
        self.label = arcade.Text("", self.width / 2, 10, font_size=13, anchor_x="center")

    def board(self, aboard, tile):
        self.aboard, self.mover = aboard, self.boat if aboard else self.hero
        self.land.add(self.hero, aboard=self.boat if aboard else None, feet_hit_box=True)
        self.land.stand(self.hero, tile)
        walls = self.land.walls_for("boat") if aboard else self.land.walls
        self.physics = arcade.PhysicsEngineSimple(self.mover, walls)

    def use_tool(self, x, y):
        world, thing = self.world, self.world.object_at(x, y)
        state = world.state_of(thing) if thing else {}
        if "open" in state:
            world.set_state(thing, open=not state["open"])
        elif state.get("age") == RIPE:
            world.remove_object(thing)
            world.set_state(self.barn, harvest=world.state_of(self.barn)["harvest"] + 1)
        elif thing and self.tool == "axe" and world.rule_of(thing).footprint == (1, 1):
            world.remove_object(thing)
        elif thing and (state or world.rule_of(thing).solid):
            self.land.shake(thing)
        elif world.biome_at(x, y).water:
            world.set_floor(x, y, "bridge" if self.tool == "bridge" else None)
        elif self.tool == "fence":
            world.place_object("fence", x, y)
        elif self.tool == "hoe" and (floor := world.floor_at(x, y)) and floor.name == "soil":
            world.set_state(world.place_object("wheat", x, y), age=0)
        elif self.tool == "hoe":
            world.set_floor(x, y, "soil")

    def nap(self, x, y):
        for thing in self.world.area(x - 64, y - 64, 128, 128).objects:
            if (age := self.world.state_of(thing).get("age", RIPE)) < RIPE:
                self.world.set_state(thing, age=age + 1)

    def do(self, action, position):
        with self.world.undoable() as step:
            action(*self.land.tile_at(position))
        self.steps += [step] if step["levels"] else []
        self.on_close()  # which saves

    def on_mouse_press(self, x, y, button, modifiers):
        self.do(self.use_tool, self.camera.unproject((x, y)))

    def on_key_press(self, symbol, modifiers):
        self.tool = TOOLS.get(symbol, self.tool)
        if symbol == key.N:
            self.do(self.nap, self.hero.position)
        elif symbol == key.Z and self.steps:
            self.world.apply_edits(self.steps.pop())
        elif symbol == key.E and dist(self.hero.position, self.boat.position) < 3 * TILE:
            here = self.land.tile_at(self.boat.position)
            bank = self.world.nearest_open(*here, radius=3)
            self.board(not (self.aboard and bank), bank or here)

    def on_close(self):
        hero, boat = self.land.tile_of(self.hero), self.land.tile_of(self.boat)
        self.world.data.update(hero=hero, boat=boat, aboard=self.aboard)
        self.world.save(SAVE)

    def on_update(self, delta_time):
        held, land = self.window.keyboard, self.land
        way = arcade.Vec2(held[key.D] - held[key.A], held[key.W] - held[key.S]).normalize()
        speed = 4 * TILE * (1 if self.aboard else land.speed_at(land.feet_of(self.hero)))
        self.mover.velocity = way * speed * min(delta_time, 0.05)
        self.physics.update()
        if self.aboard:
            self.hero.position = self.boat.center_x, self.boat.center_y + 22
            if way.length():
                self.boat.texture = self.headings[round(way.heading() * 8 / pi)]
        self.camera.position = land.feet_of(self.hero)
        land.update(delta_time)

    def on_draw(self):
        self.clear()
        with self.camera.activate():
            self.land.draw()
        self.label.text = HELP.format(self.tool.title(), **self.world.state_of(self.barn))
        arcade.draw_lbwh_rectangle_filled(0, 0, self.width, 32, (40, 28, 16, 200))
        self.label.draw()


if __name__ == "__main__":
    arcade.Window(title="Farm").run(Farm())

"""Build, undo and redo. Each step is plain data that puts its tiles back as they were."""

from procgen import World

world = World({"extends": "default", "floors": [{"name": "deck"}]}, seed=42)
x, y = world.spawn_point()
done, undone = [], []


def take_back(source, target):
    """Undo with (done, undone), and redo with (undone, done)."""
    with world.undoable() as step:
        world.apply_edits(source.pop())
    target.append(step)


def show(what):
    area = world.area(x, y, 12, 12)
    print(f"{what}: {(area.floors > 0).sum()} tiles of deck, {len(area.objects)} objects")


show("Start")
with world.undoable() as step:
    for column in range(12):
        world.set_floor(x + column, y, "deck")
    for record in world.area(x, y, 12, 12).objects:
        world.remove_object(record)
    world.set_state(world.place_object("chest", x + 1, y), gold=20)
done.append(step)
show("Built")
take_back(done, undone)
show("Undone")
take_back(undone, done)
show("Redone")

// Unpack the tables and set the scene.

inTurn(async () => new Player(await unpack(find("#tables").textContent)).refresh());

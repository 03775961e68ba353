-- Brings back the villagers of the last run, and adds the commands that manage them.

local function add(name, fields)
    local npc = scene:CreateEntity(name)
    npc:AddComponent("Villager", fields)
    return npc:AddScript("npc.lua")
end

function Find(name)
    return scene:FindEntityByName(name) or error("nobody is called " .. name, 0)
end

-- The game calls this before it saves.
function Remember()
    Saved.villagers = {}
    for i, npc in ipairs(scene:FindEntitiesWith("Villager")) do
        Saved.villagers[i] = {name = npc:GetName(), fields = ToTable(npc:GetComponent("Villager"))}
    end
end

for _, saved in ipairs(Saved.villagers or {{name = "Ada", fields = {job = "Farmer"}}}) do
    add(saved.name, saved.fields)
end

AddCommand("add", "NAME: a newcomer arrives", function(name)
    assert(name ~= "" and not scene:FindEntityByName(name), "give a name that nobody has")
    return add(name):Describe()
end)

AddCommand("job", "NAME JOB: Idle, Farmer or Smith", function(line)
    local name, job = line:match("^(.-)%s+(%S+)$")
    local npc = Find(name or error("give a name and a job", 0))
    npc:GetComponent("Villager").job = job
    return npc:GetScript("npc.lua"):Describe()
end)

AddCommand("remove", "NAME: a villager leaves", function(name)
    Find(name):Destroy()
end)

AddCommand("list", "shows everyone", function()
    for _, npc in ipairs(scene:FindEntitiesWith("npc.lua")) do
        print(npc:GetScript("npc.lua"):Describe())
    end
end)

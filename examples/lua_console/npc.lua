-- A villager. In this example a frame is a day.
local Npc = {}

local WAGES = {Idle = 0, Farmer = 2, Smith = 5}

function Npc:OnUpdate()
    local villager = self:GetComponent("Villager")
    villager.coins = villager.coins + WAGES[villager.job]
end

function Npc:Describe()
    local villager = self:GetComponent("Villager")
    return ("%s: %s, %d coins"):format(self:GetName(), villager.job, villager.coins)
end

return Npc

-- An enemy that zigzags toward the player. Save this file while arena runs, and those on the screen change their ways.
-- For recordings to replay, it counts ticks in whole numbers, and uses neither math.random nor pairs.
local Stalker = {Properties = {stride = 30}} -- ticks to each zig; stalker.json sets its own

local REACH = 45 -- a cell is 60

local function sign(distance)
    return distance > 15 and 1 or distance < -15 and -1 or 0
end

function Stalker:OnCreate()
    self.ticks = 0
end

function Stalker:OnFixedUpdate()
    self.ticks = self.ticks + 1
    local player = self:FindEntityByName("Player")
    local here, there = self:GetComponent("Position"), player:GetComponent("Position")
    local dx, dy = there.x - here.x, there.y - here.y
    if math.abs(dx) < REACH and math.abs(dy) < REACH then
        self:Publish(player, "Bite")
    end

    local speed = self:GetComponent("Enemy").speed
    local swerve = (self.ticks // self.stride % 2 == 0 and 1 or -1) * (speed // 2)
    local velocity = self:GetComponent("Velocity")
    velocity.x = sign(dx) * speed - sign(dy) * swerve
    velocity.y = sign(dy) * speed + sign(dx) * swerve
end

return Stalker

-- Walks to and fro until it is jumped on. Save this file while the game runs, and the slimes change at once.
local Slime = {Properties = {speed = 2.0}}
local Terrain = 1 -- the category of colliders that can be stood on

function Slime:OnFixedUpdate(dt)
    local at, sprite = self:GetComponent "Transform", self:GetComponent "Sprite"
    if self.squashed then
        local lost = sprite.height * 10 * dt
        sprite.height, sprite.width, at.y = sprite.height - lost, sprite.width + lost, at.y - lost / 2
        return
    end

    local facing = sprite.facesLeft and -1 or 1
    local physics = self:GetResource "Physics"
    local pose = physics:GetPose(self) -- in the world, since the slime may have a parent
    local toe = pose.x + facing * sprite.width / 2
    if not physics:RayCast({x = toe, y = pose.y}, {x = toe, y = pose.y - sprite.height}, {mask = Terrain}) then
        facing = -facing
        sprite.facesLeft = facing < 0
    end
    self:GetComponent("RigidBody").velocity.x = facing * self.speed
end

function Slime:OnCollisionEnter(hit)
    if hit.normal.y < -0.5 and hit.other:HasScript "Player" then
        self:Squash()
    elseif math.abs(hit.normal.x) > 0.5 then
        self:GetComponent("Sprite").facesLeft = hit.normal.x < 0
    end
end

function Slime:Squash()
    self.squashed = true
    self:RemoveComponent "BoxCollider"
    self:RemoveComponent "RigidBody"
    self:After(0.25, function() self:Destroy() end)
end

return Slime

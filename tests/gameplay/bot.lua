local function walk_to(hero, goal)
  test.wait_until(function()
    local way = (goal - hero.position):with { y = 0 }
    test.hold("move_x", way:normalized().x)
    test.hold("move_y", -way:normalized().z)
    return way:length() < 0.3
  end, 20, "the hero to reach " .. tostring(goal))
  test.release()
end

test("collecting every coin wins", function()
  for _, coin in ipairs(tarn.query("Coin")) do
    if coin:is_alive() then walk_to(test.find("Hero"), coin.position) end
  end
  test.wait_until(function() return test.shows("You win") end)
end)

"$tarn" new Starter --template 3d_starter >/dev/null

play() {
    request input.set "{\"action\": \"$1\", \"value\": $2}"
    request play.step "{\"steps\": $3}"
}

{
    request ui.resize '{"width": 1000, "height": 562}'
    request tool.show '{"tool": "timeline"}'
    request selection.set '{"entities": ["/Crates/Crate 3"]}'
    request play.start '{"paused": true}'
    request play.step '{"steps": 40}'
    for steps in 12 30 8 45 20; do
        play move_x 1 "$steps"
        play move_x 0 9
    done
    request component.set '{"entities": ["/Crates/Crate 3"], "type": "RigidBody", "fields": {"mass": 2}}'
    play jump 1 6
    play jump 0 70
    request play.eval '{"code": "for i, crate in ipairs(tarn.find([[Crates]]):children()) do crate.velocity = tarn.vec3(i % 3 - 1, 4 + i % 2, 0) crate.angular_velocity = tarn.vec3(i, 1, 2) end"}'
    for steps in 50 14 35 10 60; do
        play jump 1 7
        play jump 0 "$steps"
    done
    request play.seek '{"step": 300}'
    request play.keep '{"entities": ["/Crates/Crate 3"], "type": "RigidBody"}'
    request ui.screenshot '{"path": "timeline.png"}'
} | serve Starter
keep Starter/timeline.png

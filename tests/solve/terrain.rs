//! Ramps, ladders, water and conveyors: routes use them, and proofs hold in spite of them.

use snap8::solve::{Objective, Proof};

use crate::proofs::assert_refuted;
use crate::{courses, route};

const TOO_HIGH: Proof = Proof::TooHigh(Objective::Goal);
const TOO_FAR: Proof = Proof::TooFar(Objective::Goal);

/// `rows`, which end in a wall, with `more` tiles of that wall and a goal on top.
fn below_a_cliff(more: usize, rows: &str) -> String {
    let air = ".".repeat(rows.find('\n').unwrap() - 2);
    format!("{air}.G\n{}{rows}", format!("{air}##\n").repeat(more))
}

#[test]
fn a_goal_is_walled_off_whatever_the_terrain_outside() {
    for terrain in ["(()", "HHH", ",,,", "[]]"] {
        let text = courses::boxed_in('#').replace(".P...", &format!("P.{terrain}"));
        assert_refuted(&text, Proof::WalledOff(Objective::Goal));
    }
}

#[test]
fn a_ramp_is_a_wall_from_below() {
    assert_refuted("...G\n#(()\nP...\n####", Proof::WalledOff(Objective::Goal));
}

#[test]
fn a_ramp_leads_to_its_top_and_a_jump_beyond() {
    let hill = "......(##\n....((###\nP.((#####\n#########";
    route(&format!("jump-speed: 0\n{}", below_a_cliff(0, hill)));
    route(&below_a_cliff(3, hill));
    assert_refuted(&below_a_cliff(5, hill), TOO_HIGH);
    assert_refuted(&below_a_cliff(8, &hill.replace("P.", "PW")), TOO_HIGH);
}

#[test]
fn a_crate_can_be_pushed_up_a_ramp_to_stand_on() {
    let hill = "P.C((####\n#########";
    route(&below_a_cliff(4, hill));
    assert_refuted(&below_a_cliff(7, hill), TOO_HIGH);
}

#[test]
fn a_ladder_leads_to_its_top_and_a_jump_beyond() {
    let ladder = format!("{}P..H##\n######", "...H##\n".repeat(7));
    route(&below_a_cliff(3, &ladder));
    assert_refuted(&below_a_cliff(4, &ladder), TOO_HIGH);
    route(&format!("climb-speed: 6\n{}", below_a_cliff(3, &ladder)));
}

#[test]
fn a_route_climbs_down_a_ladder() {
    route("P....\n###H#\n###H#\nG..H#\n#####");
}

#[test]
fn water_leads_to_its_surface_and_a_jump_beyond() {
    let well = format!("{}P,,,##\n######", ",,,,##\n".repeat(7));
    route(&below_a_cliff(2, &well));
    assert_refuted(&below_a_cliff(6, &well), TOO_HIGH);
    route("#####\nP.#.G\n#,#,#\n#,#,#\n#,,,#\n#####");
}

#[test]
fn a_conveyor_lengthens_a_jump_by_one_tick_of_its_speed() {
    let belt = |tiles| courses::pit(tiles).replacen("\n####.", "\n#]]].", 1);
    assert_refuted(&courses::ledge(4).replace("\n####", "\n]][["), TOO_HIGH);
    assert_refuted(&belt(8), TOO_FAR);
    route(&format!("conveyor-speed: 7\n{}", belt(7)));
    route("run-speed: 0\nP.....G\n]]]]]]#");
}

"""Open Hand History hands for tests, written a street to a line."""

import json

NAMES = ("Ann", "Bo", "Cy", "Dee")
ALL_IN = """
    Preflop: Cy Post SB 1; Ann Post BB 2; Ann Dealt Cards Ah,Ad; Bo Raise 6; Cy Call 5;\
        Ann Raise 105!; Bo Call 101; Cy Call 101
    Flop 9d 7s 4h: Cy Bet 50; Bo Call 50
    Turn 2c: Cy Check; Bo Check
    River Tc: Cy Check; Bo Check
    Showdown: Cy Shows Cards Jc,Jd; Ann Shows Cards Ah,Ad; Bo Shows Cards Kh,Ks
"""
FLOP_BET = """
    Preflop: Bo Post SB 1; Cy Post BB 2; Ann Dealt Cards As,Kd; Ann Raise 6; Bo Fold; Cy Call 4
    Flop Kc 7s 2d: Cy Check; Ann Bet 8; Cy Fold
"""


def action(number, text):
    """`Ann Raise 105!` is all-in; `Bo Shows Cards Kh,Ks`."""
    name, *words = text.split()
    player = NAMES.index(name) if name in NAMES else None
    item = {"action_number": number, "player_id": player, "action": " ".join(words)}
    if "," in words[-1]:
        item |= {"action": " ".join(words[:-1]), "cards": words[-1].split(",")}
    elif not words[-1].isalpha():
        amount = json.loads(words[-1].rstrip("!"))
        item |= {"action": " ".join(words[:-1]), "amount": amount, "is_allin": "!" in text}
    return item


def pot(amount, number=0, rake=0, **wins):
    paid = [{"player_id": NAMES.index(name), "win_amount": won} for name, won in wins.items()]
    return {"number": number, "amount": amount, "rake": rake, "player_wins": paid}


def hand(play, *pots, stacks=(100, 300, 300), **fields):
    rounds = []
    for index, line in enumerate(play.strip().split("\n")):
        head, _, actions = line.partition(":")
        street, *cards = head.split()
        listed = [action(n, text) for n, text in enumerate(actions.split(";"), 1) if text.strip()]
        rounds.append({"id": index, "street": street, "cards": cards, "actions": listed})
    players = [
        {"id": index, "seat": index + 1, "name": NAMES[index], "starting_stack": stack}
        for index, stack in enumerate(stacks)
    ]
    return {
        "spec_version": "1.4.6",
        "site_name": "Kitchen Poker",
        "network_name": "Kitchen Poker",
        "internal_version": "1.0",
        "tournament": False,
        "game_number": "5001",
        "start_date_utc": "2025-03-07T20:00:00Z",
        "table_name": "Kitchen",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL", "bet_cap": 0},
        "table_size": 6,
        "currency": "USD",
        "dealer_seat": 1,
        "small_blind_amount": 1,
        "big_blind_amount": 2,
        "ante_amount": 0,
        "hero_player_id": 0,
        "players": players,
        "rounds": rounds,
        "pots": list(pots),
    } | fields


def flop_bet(play=FLOP_BET, **fields):
    return hand(play, pot(13, Ann=13), **fields)


def all_in(play=ALL_IN, *pots, **fields):
    pots = pots or (pot(321, Ann=321), pot(100, 1, Bo=100))
    later = {"game_number": "5002", "start_date_utc": "2025-03-07T20:01:10Z", "dealer_seat": 2}
    return hand(play, *pots, stacks=(107, 299, 294), **later | fields)


def written(*hands, indent=2):
    return "\n\n".join(json.dumps({"ohh": hand}, indent=indent) for hand in hands) + "\n"

"""The sentences that the example's ads are made of. They were written for it, and describe no real job."""

TITLES = {
    "admin": ["Office Assistant", "Administrative Assistant", "Receptionist", "Records Clerk"],
    "sales": ["Sales Associate", "Retail Assistant", "Store Associate", "Cashier"],
    "janitor": ["Janitor", "Custodian", "Building Cleaner", "Night Porter"],
    "security": ["Security Guard", "Security Officer", "Gate Attendant", "Patrol Officer"],
}

DUTIES = {
    "admin": [
        "You will answer the phones, greet visitors and sort the morning mail.",
        "Prepare letters, invoices and weekly reports for the office manager.",
        "Schedule meetings and book travel for a team of twelve.",
        "Order supplies and keep the front office tidy.",
        "File contracts and keep customer records current.",
        "Take the minutes at monthly board meetings.",
        "Help the bookkeeper with payroll and petty cash.",
    ],
    "sales": [
        "Welcome shoppers and help them find the right size and color.",
        "Ring up purchases, handle returns and balance the register at closing.",
        "Arrange window displays for each new season.",
        "Tell customers about our rewards card and weekly offers.",
        "Check prices and mark down clearance items.",
        "Wrap gifts and prepare orders for pickup.",
        "Answer questions about warranties and delivery dates.",
    ],
    "janitor": [
        "Sweep and mop the hallways, stairs and lobby each evening.",
        "Empty trash cans and sort the recycling.",
        "Clean restrooms and refill soap and paper towels.",
        "Report leaks and broken lights to the building manager.",
        "Wash windows and polish floors on a monthly schedule.",
        "Set out chairs and tables before events.",
        "Lock the doors and set the alarm at the end of the shift.",
    ],
    "security": [
        "Check badges at the main gate and sign in visitors.",
        "Patrol the parking garage and the loading dock.",
        "Write a short report on every incident.",
        "Call police or fire services in an emergency.",
        "Inspect delivery trucks as they leave the yard.",
        "Escort staff to their cars after dark.",
        "Keep the key log and the lost property drawer.",
    ],
}

TERMS = [
    "We offer paid holidays, dental insurance and a retirement plan.",
    "Hours are Monday to Friday, with an occasional Saturday.",
    "The building is close to two bus lines and has free parking.",
    "Pay starts at sixteen dollars an hour, with a review after six months.",
    "Send a resume and two references by the end of the month.",
    "A high school diploma or equivalent is required.",
    "We are an equal opportunity employer and do not discriminate by age, race or sex.",
    "Our family business has served the neighborhood for three decades.",
]

PHYSICAL = [
    "You must be physically able to lift and carry fifty pounds.",
    "The work is physically demanding and takes strength and stamina.",
    "Applicants must be physically fit and able to stand for a whole shift.",
    "You need to be able to bend, kneel, climb ladders and move heavy boxes.",
    "Must be physically capable of walking several miles a day.",
    "Staff must be able bodied, strong and able to work on their feet.",
]

TECHNOLOGY = [
    "You must be skilled with new technology and modern software.",
    "You should be proficient with computers, tablets and other digital devices.",
    "Comfort with information technology and online systems is essential.",
    "Must be able to use mobile technology and basic computer programs.",
    "Knowledge of computer hardware, networks and internet tools is a plus.",
    "Strong computer and technology skills are required.",
]

# Each ad draws none or one from each of these.
OTHER_THEMES = [
    ["A neat, attractive appearance is expected.", "You should be well groomed, stylish and presentable."],
    [
        "Good hearing is needed to follow radio calls.",
        "You must be able to hear alarms, bells and spoken instructions.",
    ],
    ["A good memory for names and faces helps.", "You must be able to memorize and recall many codes."],
    ["Be adaptable when plans change.", "We value flexible, versatile people who adjust quickly."],
    ["We need someone careful and accurate.", "Be cautious, thorough and attentive to safety."],
    ["We want a creative thinker with new ideas.", "Bring imagination and an inventive, artistic eye."],
    ["You must be dependable and on time.", "You are loyal, reliable and trustworthy."],
    ["A warm personality goes a long way here.", "A cheerful, outgoing character and friendly attitude matter."],
    ["The ability to learn new tasks is important.", "You should be eager to study and quick to learn."],
    ["Strong communication skills are required.", "You should communicate clearly, in speech and in writing."],
    ["We want a productive worker who meets targets.", "You must work efficiently and keep up a fast pace."],
    [
        "No experience necessary.",
        "Requires 1 to 2 years of experience in a similar role.",
        "At least five years of experience is required.",
        "We prefer an experienced, seasoned professional.",
        "Pay is commensurate with experience.",
    ],
]

# Each ad has one of these with a small chance.
AGE_WORDING = [
    "Ideal for a recent graduate.",
    "Join our young and lively team.",
    "We want a high-energy, tech-savvy self-starter.",
    "Applicants must be at least 18 years old.",
    "Retirees are welcome to apply.",
]
